"""One-time codes and PINs.

A code looks like any other number, so the wording decides. The clearer it is that a text hands over a
code, the less a token has to look like one. A number that is labelled as something else stays.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice

from omadigest.core import limits
from omadigest.core.intake.secrets.code_shapes import ANY_GROUPS, SHORTEST, candidates, runs_of_groups
from omadigest.core.intake.secrets.everyday_numbers import is_everyday_number, is_reference
from omadigest.core.intake.secrets.scan import Scan, Span
from omadigest.core.records.vocabulary import AppKind

_Match = re.Match[str]

_SLOGAN = re.compile(r"[A-Z]{4,}\d{1,4}")
_UNLIKE_A_WORD = re.compile(r"\d|[A-Z]{3}")
_WITH_A_DIGIT = re.compile(r"\d(?:[\w-]| \d|(?<=[a-zA-Z]\d))")
_COMPACT_DATE = re.compile(r"20[0-4]\d(?:0[1-9]|1[0-2])[0-3]\d")
_YEAR = re.compile(r"19[5-9]\d|20[0-4]\d")

_JUST_AFTER = re.compile(r"[ \n\"'(\[*`#-]{0,4}")
_CLAUSE_END = re.compile(r"[\"'*`]*(?:[\n.,…]|\Z)")
_SEPARATOR = re.compile(r"[ ,;/|\n]{1,3}(?:\d\d?[.)] )?")
_IN_HALVES = re.compile(r"(?:[a-z]{4}-[a-z]{4}|[a-z]{5}-[a-z]{5})(?:\n|\Z)")
_COUNTED = re.compile(r" [a-z]{3,}s\b")
# As in "from Berlin 10115" or "on Server 4021".
_NAME_BEFORE = re.compile(r"[a-z] [A-Z][a-z]+ \Z")
# The last line of a text whose code a browser or an Android app is to fill in.
_FOR_A_SITE = re.compile(r"@(?<!\S@)[\w.-]{1,100}\.[a-z]{2,12} #([A-Za-z0-9]{4,12})(?=\n|\Z| [@%])")
_FOR_AN_APP = re.compile(
    r"(?m)\s(?=[A-Za-z0-9+/]{11}$)(?=.*[a-z])(?=.*[0-9+])(?=.+[A-Z].*[A-Z]|.*[0-9].*[A-Z])"
)
_FEW_WORDS = re.compile(r"[^\n\d.,;!?。#№(]{0,30}")
_UP_TO_A_COLON = re.compile(rf"{_FEW_WORDS.pattern}: ?")
_SAID = re.compile(r"[\w']+")
_REACH = 90
_USUAL_LENGTHS = range(6, 9)


def code_names(scan: Scan) -> list[_Match]:
    if not scan.may_name_a_secret:
        return []
    return [name for name in scan.words.code.finditer(scan.lower) if _is_secret_kind(scan, name)]


def is_filled_in(scan: Scan) -> bool:
    """It ends in the line by which a browser or an Android app finds its code."""
    return bool(_FOR_AN_APP.search(scan.plain) or _FOR_A_SITE.search(scan.plain))


def find_codes(scan: Scan, kind: AppKind) -> Iterator[Span]:
    names = code_names(scan)
    if not names and not _WITH_A_DIGIT.search(scan.plain):
        return
    for line in _FOR_A_SITE.finditer(scan.plain):
        # At work, "@sam.lee #4821" points someone to a ticket.
        if kind is not AppKind.CHAT or scan.plain.find(line[1]) < line.start():
            yield line.span(1)
    tokens = candidates(scan, is_named=bool(names))
    if not tokens and not names:
        return
    context = _Context(scan, names, kind)
    previous = None
    # No real text has so many candidates beside a code's name. Masking the rest bounds the work.
    judged = limits.CODE_CANDIDATES if names else len(tokens)
    yield from (token.span() for token in tokens[judged:] if _UNLIKE_A_WORD.search(token[0]))
    for token in tokens[:judged]:
        if (previous and _continues_a_list(scan, previous, token)) or context.is_code(token):
            previous = token
            yield token.span()
    groups = [run.span() for run in islice(runs_of_groups(scan), judged) if context.is_grouped_code(run)]
    groups += filter(None, map(context.stated_value, names[:judged]))
    yield from groups
    if not previous and not groups:
        yield from (token.span() for token in tokens[:judged] if context.is_last_resort(token))


class _Context:
    """What a text's wording says about the tokens in it."""

    def __init__(self, scan: Scan, names: list[_Match], kind: AppKind) -> None:
        self._words = scan.words
        self._scan = scan
        self._names = names
        self._ends = [name.end() for name in names]
        self._is_text_message = kind is AppKind.MESSENGER
        self._is_work_chat = kind is AppKind.CHAT
        self._warns = warns = self._words.warning.search(scan.lower) is not None
        self._is_for_an_app = is_for_an_app = _FOR_AN_APP.search(scan.plain) is not None
        self._signs_in = warns or is_for_an_app or self._words.sign_in.search(scan.lower) is not None
        self._is_explicit = warns or any(self._signs_in or not is_ambiguous(scan, name) for name in names)
        is_unclear = not self._is_explicit
        self._promotes = is_unclear and bool(names) and self._words.promotion.search(scan.lower) is not None
        self._reports_fault = is_unclear and self._words.fault.search(scan.lower) is not None

    def is_code(self, token: _Match) -> bool:
        behind, ahead = self._names_around(token)
        if not _UNLIKE_A_WORD.search(token[0]) or (len(token[0]) == 4 and token[0].isalpha()):
            return behind is not None and self._is_spelt_in_words(token, behind)
        if len(token[0]) < SHORTEST:
            return behind is not None and self._is_short_code(token, behind)
        if (self._promotes and not token["digits"]) or self._is_slogan(token):
            return False
        if ahead and ahead.start() < token.end():
            return sum(map(str.isdigit, token[0])) >= 4  # OTP-482913
        if behind and self._is_handed_over(token, behind):
            return True
        if self._words.measure.fullmatch(token[0]):
            return False
        if self._scan.follows(self._words.label_before, token.start()) or self._has_unit(token):
            return False
        if ahead and self._between(self._words.code_named_after, token, ahead):
            return self._is_explicit or not self._words.ticket.fullmatch(token[0])
        if self._is_ordinary(token):
            return False
        return self._is_likely_number(token) if token["digits"] else self._is_likely_mixed(token)

    def _is_ordinary(self, token: _Match) -> bool:
        """A word such as "confirmed" is too weak a cue against a sign of what else the number is."""
        if self._names or self._warns or self._is_for_an_app or self._is_to_be_used(token):
            return False
        return is_everyday_number(self._scan, token, is_text_message=self._is_text_message)

    def is_grouped_code(self, run: _Match) -> bool:
        signs = run[0].replace(" ", "").replace("-", "")
        if (
            signs.isdigit()
            or len(signs) <= SHORTEST
            or self._promotes
            or self._words.ticket.fullmatch(run[0])
            or (not self._names and is_reference(run[0]))
        ):
            return False
        behind, ahead = self._names_around(run)
        if signs.isalpha():
            is_even = len(set(map(len, run[0].split()))) == 1
            return is_even and self._is_explicit and behind is not None and self._is_handed_over(run, behind)
        if behind and self._is_handed_over(run, behind):
            return True
        if self._scan.follows(self._words.label_before, run.start()) or self._has_unit(run):
            return False
        if ahead and self._between(self._words.code_named_after, run, ahead):
            return True
        return self._is_explicit or (self._signs_in and self._is_to_be_used(run))

    def stated_value(self, name: _Match) -> Span | None:
        link = self._words.stated_at_once.match(self._scan.lower, name.end())
        value = link and ANY_GROUPS.match(self._scan.plain, link.end())
        if not value or self._promotes or self._reports_fault or self._has_unit(value):
            return None
        is_prose = self._words.prose.fullmatch(value[0].split()[0].lower())
        if is_prose or sum(map(str.isalnum, value[0])) <= SHORTEST:
            return None
        is_yours = self._scan.before(self._words.yours, name.start())
        return value.span() if self._is_explicit or is_yours or " " in value[0] else None

    def is_last_resort(self, token: _Match) -> bool:
        """A text that warns of sharing a code, or states one, has one even after a word like "order"."""
        is_number = token[0].isdigit() and SHORTEST <= len(token[0]) <= max(_USUAL_LENGTHS)
        if not is_number or self._has_unit(token):
            return False
        name = self._names_around(token)[0]
        if name and self._is_explicit and self._is_said_to_be_it(token, name):
            return True
        is_candidate = self._warns and not _YEAR.fullmatch(token[0])
        return is_candidate and (bool(self._names) or len(token[0]) == min(_USUAL_LENGTHS))

    def _is_said_to_be_it(self, token: _Match, name: _Match) -> bool:
        """Where the verb comes last, or the name runs on, as in "code one-time 2048"."""
        if self._words.is_after.match(self._scan.lower, token.end()):
            return self._between(_FEW_WORDS, name, token)
        return self._between(self._words.rest_of_name, name, token)

    def _is_slogan(self, token: _Match) -> bool:
        is_advertised = not self._warns and _SLOGAN.fullmatch(token[0]) is not None
        return is_advertised and self._scan.ends_within(
            self._words.promotion, token.start() - _REACH, token.end() + _REACH
        )

    def _names_around(self, token: _Match) -> tuple[_Match | None, _Match | None]:
        position = bisect_right(self._ends, token.start())
        behind = self._names[position - 1] if position else None
        return behind, self._names[position] if position < len(self._names) else None

    def _between(self, pattern: re.Pattern[str], left: _Match, right: _Match) -> bool:
        is_near = right.start() - left.end() <= _REACH
        return is_near and pattern.fullmatch(self._scan.lower, left.end(), right.start()) is not None

    def _is_next(self, token: _Match, name: _Match) -> bool:
        return any(self._between(gap, name, token) for gap in (self._words.stated_at_once, _JUST_AFTER))

    def _is_handed_over(self, token: _Match, name: _Match) -> bool:
        if self._has_unit(token):
            # Without spaces, the next word may only begin like a unit.
            return self._is_next(token, name) and not is_ambiguous(self._scan, name)
        if self._between(self._words.stated_at_once, name, token):
            return True
        if self._words.measure.fullmatch(token[0]) or (
            self._words.ticket.fullmatch(token[0]) and not self._is_explicit
        ):
            return False
        if self._between(_JUST_AFTER, name, token):
            return not self._reports_fault or len(token[0]) in _USUAL_LENGTHS
        return self._between(self._words.stated, name, token)

    def _is_short_code(self, token: _Match, name: _Match) -> bool:
        """A card's CVV, or the start of a code that was cut off."""
        is_last = _CLAUSE_END.match(self._scan.lower, token.end()) is not None
        is_stated = self._is_next(token, name) or self._between(_UP_TO_A_COLON, name, token)
        return self._is_explicit and is_stated and is_last

    def _is_spelt_in_words(self, token: _Match, name: _Match) -> bool:
        """As in "your login code is tiger-lamp-oak", or in a list of backup codes."""
        if self._is_explicit and _IN_HALVES.match(self._scan.lower, token.start()):
            return True
        if not self._is_explicit or not self._between(self._words.stated_at_once, name, token):
            return False
        is_last = _CLAUSE_END.match(self._scan.lower, token.end()) is not None
        is_yours = ":" in self._scan.lower[name.end() : token.start()] or self._scan.before(
            self._words.yours, name.start()
        )
        return token[0].count("-") > 1 or (
            is_last and is_yours and not self._words.prose.fullmatch(token[0].lower())
        )

    def _is_likely_number(self, token: _Match) -> bool:
        """Near a cue, a number is a code unless it is shown to be something else."""
        opens_a_lock = self._is_near_a_lock(token)
        has_cue = opens_a_lock or self._signs_in or bool(self._names) or self._is_text_message
        if _YEAR.fullmatch(token[0]) or token[0].endswith("000"):
            is_set = opens_a_lock and bool(self._names) and _CLAUSE_END.match(self._scan.lower, token.end())
            is_given = bool(is_set) or (self._is_offered(token) and (opens_a_lock or self._is_explicit))
            return is_given or (has_cue and self._is_to_be_entered(token))
        if self._is_explicit:
            return True
        if not self._names and not opens_a_lock and self._is_only_mentioned(token):
            return False
        digits = sum(map(str.isdigit, token[0]))
        if digits > max(_USUAL_LENGTHS) or _COMPACT_DATE.fullmatch(token[0]):
            return False
        if digits in _USUAL_LENGTHS:
            return has_cue or self._is_given_without_reason(token)
        if not has_cue:
            return self._is_to_be_entered(token)
        if self._reports_fault or self._is_named_or_counted(token):
            return self._is_offered(token)
        return not self._scan.before(self._words.time_or_place, token.start(), 8)

    def _is_named_or_counted(self, token: _Match) -> bool:
        scan, (start, end) = self._scan, token.span()
        if _COUNTED.match(scan.lower, end):
            return not self._words.sign_in.match(scan.lower, end + 1)
        follows_a_name = _NAME_BEFORE.search(scan.plain, max(0, start - 24), start) is not None
        is_a_lock = scan.follows(self._words.lock, start - 1)
        return follows_a_name and not is_a_lock and self._names_around(token)[0] is None

    def _is_only_mentioned(self, token: _Match) -> bool:
        is_object = self._is_work_chat and self._scan.before(self._words.to_check, token.start(), 16)
        if is_object or self._scan.lower.startswith("?", token.end()):
            return not self._is_to_be_entered(token)
        return (self._is_text_message or self._signs_in) and self._is_another_code(token)

    def _is_likely_mixed(self, token: _Match) -> bool:
        if self._words.ticket.fullmatch(token[0]) or not any(map(str.isdigit, token[0])):
            return False
        if self._names and self._words.run_together.fullmatch(token[0]):
            return True
        if len(token[0]) == SHORTEST:
            return token[0].isupper() and self._is_to_be_entered(token)
        if self._is_explicit or not token[0].isupper():
            return self._is_explicit
        if self._signs_in or self._is_near_a_lock(token):
            return self._is_offered(token)
        return self._is_to_be_entered(token)

    def _is_near_a_lock(self, token: _Match) -> bool:
        start, end = max(0, token.start() - _REACH // 2), token.end() + _REACH // 2
        return self._scan.ends_within(self._words.lock, start, end)

    def _has_unit(self, token: _Match) -> bool:
        return self._words.unit.match(self._scan.lower, token.end()) is not None

    def _is_to_be_entered(self, token: _Match) -> bool:
        is_followed = self._words.enter_after.match(self._scan.lower, token.end()) is not None
        return is_followed or self._scan.follows(self._words.enter_before, token.start())

    def _is_given_without_reason(self, token: _Match) -> bool:
        """No list of phrases is complete, so a number that nothing explains counts too."""
        start, end = max(0, token.start() - _REACH), token.end() + _REACH
        if self._is_to_be_entered(token):
            return True
        if self._is_work_chat:
            has_six = sum(map(str.isdigit, token[0])) == min(_USUAL_LENGTHS)
            return has_six and (self._is_all_that_is_said(token) or self._is_to_be_used(token))
        is_even = len(set(map(len, token[0].replace("-", " ").split()))) == 1
        if not is_even or self._scan.ends_within(self._words.label, start, token.start()):
            return False
        return self._is_offered(token) or self._scan.ends_within(self._words.reader, start, end)

    def _is_offered(self, token: _Match) -> bool:
        return self._is_to_be_used(token) or self._scan.before(self._words.opens_a_clause, token.start(), 16)

    def _is_to_be_used(self, token: _Match) -> bool:
        return self._is_to_be_entered(token) or self._scan.follows(self._words.use_before, token.start())

    def _is_all_that_is_said(self, token: _Match) -> bool:
        """A line with at most "sure, it's" before the number is how a code is passed on."""
        lower = self._scan.lower
        if token.end() != len(lower) and lower[token.end()] != "\n":
            return False
        said = _SAID.findall(lower, lower.rfind("\n", 0, token.start()) + 1, token.start())
        return len(said) <= 2 and all(map(self._words.hand_over.fullmatch, said))

    def _is_another_code(self, token: _Match) -> bool:
        """It follows a name such as "error code" or "código postal"."""
        lower = self._scan.lower
        for name in self._words.code.finditer(lower, max(0, token.start() - 32), token.start()):
            kind = self._words.other_code_after.match(lower, name.end())
            if not lower[(kind or name).end() : token.start()].strip(" :"):
                return not _is_secret_kind(self._scan, name)
        return False


def _continues_a_list(scan: Scan, previous: _Match, token: _Match) -> bool:
    """Backup codes come in a row, all of one length."""
    is_alike = len(token[0]) == len(previous[0]) > max(_USUAL_LENGTHS) and not scan.words.prose.fullmatch(
        token[0]
    )
    return is_alike and _SEPARATOR.fullmatch(token.string, previous.end(), token.start()) is not None


def _is_secret_kind(scan: Scan, name: _Match) -> bool:
    """An error code is no secret, and neither is "unicode"."""
    words = scan.words
    stem = words.code_stem.search(name[0])
    if stem and stem.start():
        return not words.other_code_before.match(name[0][: stem.start()])
    is_qualified = scan.before(words.other_code_before, name.start(), 16)
    return not is_qualified and not words.other_code_after.match(scan.lower, name.end())


def is_ambiguous(scan: Scan, name: _Match) -> bool:
    is_acronym = scan.plain[name.start() : name.end()].isupper() and len(name[0]) == 3
    return not is_acronym and scan.words.ambiguous_code.fullmatch(name[0]) is not None
