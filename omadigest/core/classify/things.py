"""Which incident, build, change, payment or meeting a service tells of, and in what state."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import tzinfo

from omadigest.core import limits
from omadigest.core.classify import thing_words as words
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item, Stage, Thing, ThingKind
from omadigest.core.records.vocabulary import CHAT_KINDS, AppKind, Cue, Intent
from omadigest.core.text.languages import Languages
from omadigest.core.text.tokens import fold, split
from omadigest.core.times.events import event_time

_NAME_WORDS = 16
_LINK = re.compile(r"https?://\S+")
_INCIDENT_NUMBER = re.compile(r"(?:(?<![a-z0-9/])#|\b(?:alrt|incident|inc)[ -]#?)(\d{1,9})(?![\w%]|[.,]\d)")
# Sentry's short id, which opens its mails' subjects.
_SHORT_ID = re.compile(r"(?<![\w-])([A-Z][A-Z0-9-]{1,40}-[A-Z0-9]{1,6})(?![\w-])")
# In "Run failed: Tests - main", that is one workflow among several.
_WORKFLOW = re.compile(r": (ci|tests?|build|checks?) [-–]")
_CHANGE_NUMBER = re.compile(r"(?:(?<![\w/])[#!]|\b(?:pr|mr|(?:pull|merge) request) )(\d{1,9})\b")
_REPOSITORY = re.compile(r"(?<![\w./-])[a-z][\w.-]*/[\w.-]*\w")
_PAYMENT_MARK = re.compile(r"[a-z-]*\d[\d.,-]*\d|[a-z][\w-]+(?:\.[a-z][\w-]+)+")
_DATE = re.compile(
    r"\b\d\d?[./]\d\d?[./]\d{2,4}\b|\b\d{4}-\d\d-\d\d\b|\b20\d\d\b|(?<![$€£\d.,])\b\d\d?\b(?![.,]\d)"
)
# What changes from one telling to the next: a measurement, a commit, a run's number, the reply codes.
_FLEETING = re.compile(
    r"\breply \d+\b.*|\[(?:firing|resolved):\d+(?:, resolved:\d+)?\]|#\d+"
    r"|\b(?:by|von|par|por) [a-z]+(?: [a-z]+)?$"
    r"|\b[a-z]\w*=[\d.e+-]+(?!\w)|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{5,40}\b"
    r"|(?<![a-z0-9_./=-])\d+(?:[.,:]\d+)*(?: ?(?:%|[kmgt]i?b\b|ms\b|min|[smh]\b)|(?<=[.,:]\d)|(?<=[.,:]\d\d))"
)
_SENTENCE_END = re.compile(r"\n|\. |。")
_WHEN = re.compile(r" @ | - (?=\w{2,4}\.?,? \d|\d{4} ?年)")
_LABEL = re.compile(r"([^:：]{1,40})[:：] ?(.+)")
_NUMBERED_ROLES = re.compile(r"\b([a-z]{2,}) (\d{1,2})\b")
_ROLES = frozenset({"node", "broker", "shard", "replica", "server", "host", "worker", "disk", "rack", "zone"})
_STAGES = ((words.FIRING, Stage.RAISED), (words.ACKNOWLEDGED, Stage.TAKEN), (words.RESOLVED, Stage.ENDED))
_TAGGED = re.compile(r"\W{0,4}\[(?:firing|resolved)[:\]]")


def with_thing(item: Item, languages: Languages, zone: tzinfo) -> Item:
    """A monitor's own word for the state outweighs whatever the title says."""
    thing = _Telling(item, languages).thing(zone) if item.is_trusted else None
    if thing is None or thing.kind is not ThingKind.INCIDENT:
        return replace(item, thing=thing) if thing else item
    if thing.stage is Stage.ENDED:
        return replace(item, thing=thing, intent=Intent.COMPLETION, cues=item.cues | {Cue.RECOVERED})
    intent = Intent.UPDATE if thing.stage is Stage.TAKEN else item.intent
    fires = thing.stage is Stage.RAISED and words.FIRING.search(fold(item.heading or item.message[:80]))
    if intent is Intent.COMPLETION or (fires and intent is Intent.UPDATE and not item.place):
        intent = Intent.FAILURE
    return replace(item, thing=thing, intent=intent, cues=item.cues - {Cue.RECOVERED, Cue.CLOSED})


class _Telling:
    def __init__(self, item: Item, languages: Languages) -> None:
        self._item = item
        self._languages = languages
        self._shown = _LINK.sub("", f"{item.heading}\n{item.message}"[: limits.READ_LENGTH]).strip()
        self._text = fold(self._shown)
        self._title, self._rest = (*_SENTENCE_END.split(self._text, maxsplit=1), "")[:2]
        self._service = fold(item.author or item.origin.label)

    def thing(self, zone: tzinfo) -> Thing | None:
        item = self._item
        if meeting := self._meeting(zone):
            return meeting
        if Cue.MONITOR in item.cues or _TAGGED.match(self._title):
            return self._incident()
        is_texted = item.origin.kind is AppKind.MESSENGER and item.app == "messages"
        if item.origin.kind in CHAT_KINDS and Cue.AUTOMATED not in item.cues:
            return self._payment() if is_texted else None
        if item.origin.kind in (AppKind.AGENT, AppKind.SYSTEM, AppKind.CALENDAR):
            return None
        if any(key.startswith(("gh:", "gl:")) for key in item.entities):
            return self._change()
        is_tracked = any(not key.startswith("url:") for key in item.entities)
        return self._payment() if is_tracked else self._build() or self._change() or self._payment()

    def _words(self, text: str, *known: re.Pattern[str]) -> tuple[str, ...]:
        """Those that may tell one thing from another."""
        text = _NUMBERED_ROLES.sub(
            lambda m: m[1] + m[2] if m[1] in _ROLES else m[0], _FLEETING.sub(" ", text)
        )
        for pattern in (*known, words.STOCK):
            text = pattern.sub(" ", text)
        telling = (
            word for word in words.words_of(text) if not word.isdecimal() and not self._is_filler(word)
        )
        return tuple(dict.fromkeys(telling))[:_NAME_WORDS]

    def _is_filler(self, word: str) -> bool:
        # "de" and "us" are regions too, and "a" a drive.
        is_common = len(word) > 2 and self._languages.is_common(word)
        return word in words.LINKING or (
            is_common and not (words.AMISS.match(word) or words.MENDED.match(word))
        )

    def _named(self, kind: ThingKind, stage: Stage, *known: re.Pattern[str], number: str = "") -> Thing:
        """A title that only gives the state leaves the name to the next line."""
        name, rest = self._words(self._title, *known), self._rest
        while not name and rest:
            line, rest = (*_SENTENCE_END.split(rest, maxsplit=1), "")[:2]
            name = self._words(line, *known)
        more = self._words(rest, *known)
        return Thing(kind=kind, stage=stage, service=self._service, number=number, name=name, more=more)

    def _incident(self) -> Thing | None:
        if words.REPORT.search(self._title) and not _first_stage(self._title):
            return None
        stage = _first_stage(self._title) or _first_stage(self._rest.partition("\n")[0])
        # Sentry's subject stays that of the error, and the state follows it.
        if (short_id := _SHORT_ID.search(self._shown) if "sentry" in self._service else None) and self._rest:
            stage = _first_stage(self._rest) or stage
        if stage is None and Cue.RECOVERED in self._item.cues:
            stage = Stage.ENDED
        numbers = list(dict.fromkeys(_INCIDENT_NUMBER.findall(self._text)))
        # A monitor also tells of shifts, and sends reports.
        if stage is None and not (numbers or short_id or self._item.intent is Intent.FAILURE):
            return None
        number = ",".join(numbers) if re.search(r"#\d+, ?#\d", self._text) else "".join(numbers[:1])
        known = (*(pattern for pattern, _ in _STAGES), _INCIDENT_NUMBER)
        thing = self._named(
            ThingKind.INCIDENT,
            stage or Stage.RAISED,
            *known,
            number=fold(short_id[1]) if short_id else number,
        )
        return thing if thing.number or thing.name else None

    def _build(self) -> Thing | None:
        if not words.BUILD.search(self._title):
            return None
        stage = _outcome(self._title, words.PASSED)
        if stage is None or (stage is Stage.ENDED and self._item.intent is Intent.FAILURE):
            return None
        known = (words.FAILED, words.PASSED, words.BUILD)
        thing = self._named(ThingKind.BUILD, stage, *known)
        jobs = (job for job, pattern in words.JOBS.items() if pattern.search(self._title))
        thing = replace(thing, number=" ".join(jobs), name=(*thing.name, *_WORKFLOW.findall(self._title)))
        # A backup program has one job, unless its title names another. The rest is how it went.
        if thing.number == "backup" and not (self._item.author or self._item.origin.via):
            return replace(thing, name=self._words(self._title, *known) or (self._service,), more=())
        return thing if thing.name else None

    def _change(self) -> Thing | None:
        keys = [key for key in self._item.entities if key.startswith(("gh:", "gl:"))]
        numbers = set(_CHANGE_NUMBER.findall(self._text))
        if len(keys) == 1:
            repository, number = re.split("[#!]", keys[0][3:])
            name: Iterable[str] = (repository,)
        elif not keys and len(numbers) == 1 and words.CHANGE.search(self._text):
            name, number = _REPOSITORY.findall(self._text)[:1], numbers.pop()
        else:
            return None
        is_over = self._item.intent is not Intent.REVIEW and words.says_merged(self._text)
        stage = Stage.ENDED if is_over else Stage.RAISED
        return Thing(
            kind=ThingKind.CHANGE, stage=stage, service=self._service, number=number, name=tuple(name)
        )

    def _payment(self) -> Thing | None:
        if not words.PAYMENT.search(self._title) or not (stage := _outcome(self._title, words.PAID)):
            return None
        marks = tuple(dict.fromkeys(_PAYMENT_MARK.findall(_DATE.sub(" ", self._text))))[:_NAME_WORDS]
        name = self._words(self._title, words.PAYMENT, words.FAILED, words.PAID)
        return Thing(kind=ThingKind.PAYMENT, stage=stage, service=self._service, name=name, more=marks)

    def _meeting(self, zone: tzinfo) -> Thing | None:
        item = self._item
        is_reminder = Cue.REMINDER in item.cues
        if item.conversation:
            return self._meeting_in_chat(zone) if Cue.AUTOMATED in item.cues else None
        title, stage = _WHEN.split(fold(item.heading))[0], None
        if labelled := _LABEL.fullmatch(title):
            stage = _meeting_stage(labelled[1])
            title = labelled[2] if stage else title
        if stage is None and is_reminder and item.intent is Intent.MEETING and item.event_at is not None:
            stage = Stage.RAISED
        elif stage is None and is_reminder and Cue.WITHDRAWN in item.cues:
            stage, title = Stage.ENDED, words.CANCELLED.sub("", title)
        if stage is None or not (name := tuple(words.words_of(title))[:_NAME_WORDS]):
            return None
        starts = self._starts(zone)
        # A time that was given, and is not within a day, is that of another of the series.
        if starts is None and (
            stage is Stage.RAISED or (stage is not Stage.MOVED and _WHEN.search(self._title))
        ):
            return None
        return Thing(kind=ThingKind.MEETING, stage=stage, name=name, starts=starts)

    def _meeting_in_chat(self, zone: tzinfo) -> Thing | None:
        item = self._item
        is_off = bool(words.CANCELLED.search(self._text) and words.INVITATION.search(self._text))
        if not (is_off or (item.intent is Intent.MEETING and item.event_at)):
            return None
        starts = self._starts(zone)
        if starts is None and "when" in item.senses:
            return None
        said = tuple(words.words_of(self._text))[: 2 * _NAME_WORDS]
        stage = Stage.ENDED if is_off else Stage.RAISED
        return Thing(kind=ThingKind.MEETING, stage=stage, more=said, starts=starts)

    def _starts(self, zone: tzinfo) -> Instant | None:
        """A cancellation has no time of its own, but may give its meeting's."""
        item, spoken = self._item, self._languages.spoken_in(split(self._text))
        return item.event_at or event_time(self._shown, spoken, at=item.at, zone=zone, is_due=False)


def _first_stage(text: str) -> Stage | None:
    """In "Resolved: API is down" and "[FIRING:1, RESOLVED:2]", the first word is the state."""
    found = ((match.start(), stage) for pattern, stage in _STAGES if (match := pattern.search(text)))
    return min(found, default=(0, None))[1]


def _outcome(title: str, good: re.Pattern[str]) -> Stage | None:
    return Stage.RAISED if words.FAILED.search(title) else Stage.ENDED if good.search(title) else None


def _meeting_stage(label: str) -> Stage | None:
    """Of a label such as "Canceled event". "Cancelled orders" is none."""
    labels = (
        (words.CANCELLED, Stage.ENDED),
        (words.MOVED, Stage.MOVED),
        (words.UPDATED, Stage.UPDATED),
        (words.INVITATION, Stage.RAISED),
    )
    stage = next((stage for pattern, stage in labels if pattern.search(label)), None)
    for pattern, _ in labels:
        label = pattern.sub("", label)
    return None if set(words.words_of(label)) - words.LINKING else stage
