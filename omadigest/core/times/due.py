"""Which words of a message say when something has to be done. It reads marked text (see events.py)."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo

from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.text.languages import Spoken
from omadigest.core.times.events import marked_text
from omadigest.core.times.spans import SPAN, last_moment

_SENTENCES = re.compile(r"[^!?;。\n]+[!?]?")
_FULL_STOP = re.compile(r"(?<=[a-z]{3})\. |(?<=[A-Z]) \. (?!\d)|(?<=DAY\d) \. ")
_LEAD_IN = re.compile(r"(?:\b(?:BY|BEFORE|FOR|DUE)\b[ :]*)+$")
_VOICE = re.compile(r"ASIDE|ASKING")
# "By 11" and "the 2nd" may count something, and "EOD" may name a report.
_OPEN_ENDED = re.compile(r"(?:(?<![A-Z\d:./-])(?<!MONTH\d )\d+|(?<!MONTH \d )DAY|CLOSING|MONTHEND)$")
_NEXT_WORD = re.compile(r" ?([a-z]+|[%€$£]|[-–] ?\d)?")
_LENGTH = re.compile(r"(?<!\d )(?:BY|BEFORE|FOR) (?:THE )?\d+ (?:MINUTES|DAYS|WEEKS)")
_RANGE_START = re.compile(r"(?:\d|OCLOCK|DAY|\d\.) ?$")
_STANDS_ALONE = re.compile(r"CLOSING|WEEKEND|MONTHEND")
_SOON = re.compile(r"TODAY|TOMORROW|^IN\b|LEFT$")


def due_time(text: str, spoken: Spoken, *, at: Instant, zone: tzinfo, is_meeting: bool) -> Instant | None:
    """The first deadline that the text sets its reader."""
    now = datetime.fromtimestamp(at, zone)
    marked = marked_text(text[: limits.DUE_LENGTH], [language.due for language in spoken], now)
    for sentence in _SENTENCES.findall(_FULL_STOP.sub("\n", marked)):
        for span, lead_in in _deadlines(sentence, spoken, is_meeting=is_meeting):
            moment = last_moment(span, now, early="BEFORE" in lead_in, past="STARTED" in lead_in)
            if moment and -limits.OPEN_AGE <= moment.timestamp() - at <= limits.DUE_AHEAD:
                return moment.timestamp()
    return None


def _deadlines(sentence: str, spoken: Spoken, *, is_meeting: bool) -> Iterator[tuple[str, str]]:
    """Each span that is one, with the marks that introduce it."""
    for span in SPAN.finditer(sentence):
        before, after = sentence[: span.start()], sentence[span.end() :]
        lead_in = found[0] if (found := _LEAD_IN.search(before)) else ""
        before = before.removesuffix(lead_in)
        if _counts_something(span[0], after, spoken) or _LENGTH.match(lead_in + span[0]):
            continue
        if "DUE" in lead_in or after.lstrip().startswith("BYEND DUE"):
            yield span[0], lead_in + ("STARTED" if before.endswith("STARTED ") else "")
        elif _is_the_readers(before, after) and _binds(span[0], lead_in, before, after, is_meeting):
            yield span[0], lead_in


def _counts_something(span: str, after: str, spoken: Spoken) -> bool:
    found = _NEXT_WORD.match(after)
    word = found[1] if found else None
    if not word or not _OPEN_ENDED.search(span) or re.search(r"MONTH\d", span):
        return False
    return not any(word in language.common for language in spoken)


def _is_the_readers(before: str, after: str) -> bool:
    """Not the author's own promise, absence or figures. Japanese says which only at the end."""
    voices = _VOICE.findall(before)[-1:]
    if after.lstrip().startswith(("BYEND", "TASK")):
        voices += _VOICE.findall(after)[:1]
    return voices[-1:] != ["ASIDE"]


def _binds(span: str, lead_in: str, before: str, after: str, is_meeting: bool) -> bool:
    if "BY" in lead_in or "BEFORE" in lead_in or after.lstrip().startswith("BYEND"):
        return not (span.isdigit() and before.rstrip()[-1:].isdigit())
    has_task = "TASK" in before + after
    if "FOR" in lead_in:
        # "Bis morgen!" is a goodbye, and "von 10 bis 12" a range.
        is_asked = has_task or "ASKING" in before + after
        is_count = span.isdigit() and not has_task
        return (has_task if is_meeting else is_asked) and not (is_count or _RANGE_START.search(before))
    is_last = not re.match(r" ?[a-z]{5}|'", after)
    return has_task and is_last and not is_meeting and bool(_STANDS_ALONE.search(span) or _SOON.search(span))
