"""Passwords, passphrases and keys that a text announces as such.

A password can be any word, so its place gives it away: right after its name, after "is" or a colon, or
before "is the password". What stands there is masked unless it is known to be part of the sentence.
"""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets import spelling
from omadigest.core.intake.secrets.scan import Scan, Span

_Match = re.Match[str]

_ADJACENT = re.compile(r"[^\w\n\"'`.?!:=(]{0,4}")
_CJK = r"\u2e80-\U0010ffff"
_VALUE = re.compile(
    rf"\"([^\"\n]{{1,200}})\"|'([^'\n]{{1,200}})'|`{{1,3}}([^`\n]{{1,200}})`|([^\s{_CJK}]{{2,}})"
)
_CLAUSE = re.compile(rf"(?: [^\s.,;({_CJK}]{{1,30}}){{1,24}}")
_IN_FOURS = re.compile(r"[^\n]{0,30}?\s((?:[a-z0-9]{4} ){2,15}[a-z0-9]{4})(?![a-z0-9])")
_WORD = re.compile(rf"[^\s\"'`({_CJK}][^\s\"'`{_CJK}]{{5,}}")
# Neither needs a name: nothing else is spelt like Tul1p!garden, or follows an account's name and a slash.
_UNANNOUNCED = re.compile(
    r"(?<!\S)(?=[^\sA-Z]{0,40}[A-Z])(?=[^\sa-z]{0,40}[a-z])(?=[^\s0-9]{0,40}[0-9])"
    r"([A-Za-z0-9]{3,30}+[!#$%&*@][A-Za-z0-9!#$%&*@]{0,30}+)(?=[.,]?(?:\s|\Z))"
)
_SLASH_OR_COLON = re.compile(r" / |:[a-zA-Z]")
# The rest of a field's name in JSON, XML or source code, and then its value.
_FIELD = re.compile(
    r"(?:[\w-]{0,24}(?:\\?[\"']\]?\s{0,8}(?::|=>?)|\s?=>)|\s?[:=])\s{0,12}"
    r"(?P<quote>\\?[\"'])((?:\\.|[^\\\n]){1,400}?)(?:(?P=quote)(?!\w)|…?\Z)"
    r"|[\w-]{0,24}>([^<\n]{1,200})</"
)
_CLOSING_QUOTE = re.compile(r"[\"'`]\]? ?[:=,]")
_UNSPACED_VALUE = re.compile(rf"(?=[{_CJK}])\w{{2,40}}")
_NUMBER = re.compile(r"(?<![!-9;-~])(?<!\d:)(?!(?:19|20)\d\d\b)\d{4,8}(?![.,]?\d)")
_NUMBERED_NAME = re.compile(r"\w+(?:!+|[#!@]\d+)")
_FIRST_NAME = re.compile(r"(?m)^([A-Z][a-z]+) P\Z")
_SENTENCE = re.compile(r": \S+ \S+ ")
_REACH = 120
_LONGEST = 200


def find_passwords(scan: Scan) -> Iterator[Span]:
    if any(sign in scan.plain for sign in "!#$%&*@"):
        # "iPhone15!", "React@18" and "WebApp#12" are only names.
        found = _UNANNOUNCED.finditer(scan.plain)
        yield from (m.span(1) for m in found if len(m[1]) >= 8 and not _NUMBERED_NAME.fullmatch(m[1]))
    if _SLASH_OR_COLON.search(scan.plain):
        yield from (
            m.span(1)
            for m in scan.words.after_an_account.finditer(scan.plain)
            if not spelling.is_prose(m[1], scan.words)
        )
    names = list(scan.words.password_or_key.finditer(scan.lower)) if scan.may_name_a_secret else []
    if not names:
        return
    # Each name answers for the text up to the next of its kind, so that nothing is read more than twice.
    passwords = [name for name in names if name["password"]]
    for kind in (passwords, [name for name in names if not name["password"]]):
        edges = [0, *(name.start() for name in kind), len(scan.plain)]
        for name, previous, following in zip(kind, edges, edges[2:], strict=False):
            mention = _Mention(scan, name)
            yield from list(mention.values(previous, following)) or mention.numbers(following)
    # An odd word may be anywhere: "log in with admin and Hunter22".
    for word in _WORD.finditer(scan.plain):
        start, end = _trimmed(word)
        is_odd = spelling.looks_secret(scan.plain[start:end], scan.words, is_password=bool(passwords))
        if is_odd and not scan.before(scan.words.referred_to, start, 9):
            yield start, end


class _Mention:
    """One place where a text names a password or a key."""

    def __init__(self, scan: Scan, name: _Match) -> None:
        self._scan = scan
        self._words = scan.words
        self._name = name
        is_another = self._words.another_thing.match(scan.lower, name.end()) or _is_an_initial(scan, name)
        self._is_password = bool(name["password"]) and not is_another

    def values(self, start: int, end: int) -> Iterator[Span]:
        lower, name = self._scan.lower, self._name
        if self._is_password and name.start() - start > 8:
            given = self._words.password_named_after.search(
                lower, max(start, name.start() - _REACH), name.start()
            )
            if given and (given[1] or spelling.could_be_password(given[2], self._words)):
                yield given.span(given.lastindex or 0)
        if end == name.end():
            return
        if field := _FIELD.match(lower, name.end()):
            quoted = field.span(field.lastindex or 0)
            is_ticket = not self._is_password and self._words.ticket.fullmatch(self._word(quoted))
            if not is_ticket and not self._words.another_thing.match(lower, name.end()):
                yield quoted
            return
        blocks = _IN_FOURS.match(lower, name.end())
        is_key = blocks and (self._is_password or any(map(str.isdigit, blocks[1])))
        if blocks and is_key and not any(map(self._words.prose.fullmatch, blocks[1].split())):
            yield blocks.span(1)
        end = min(end, name.end() + _REACH)
        if stop := self._words.sentence_end.search(lower, name.end(), end):
            end = stop.end()
        for link in (_ADJACENT.match(lower, name.end()), *self._words.link.finditer(lower, name.end(), end)):
            if link and (span := self._value_after(link)):
                yield span
                # A key's first value may be only the name of a network or an account.
                if self._is_password:
                    return

    def numbers(self, end: int) -> list[Span]:
        """Banks call a one-time code a password, with a whole payment between the two."""
        if not self._is_password:
            return []
        scan, words = self._scan, self._words
        return [
            number.span()
            for number in _NUMBER.finditer(scan.lower, self._name.end(), min(end, self._name.end() + _REACH))
            if self._is_last(number.span())
            and not scan.follows(words.label_before, number.start())
            and not scan.before(words.referred_to, number.start(), 9)
        ]

    def _value_after(self, link: _Match) -> Span | None:
        value = _VALUE.match(self._scan.plain, link.end(), link.end() + _LONGEST + 2)
        if value is None:
            return self._unspaced_password(link)
        if "://" in value[0]:
            return None
        if link.re is _ADJACENT and _CLOSING_QUOTE.match(value[0]):
            return None
        is_quoted = value[4] is None
        span = value.span(value.lastindex or 0) if is_quoted else _trimmed(value)
        if link.re is _ADJACENT:
            is_link = self._words.link.match(self._scan.lower, link.end()) or not (
                is_quoted or value[0][0].isalnum()
            )
            return span if not is_link and self._is_adjacent_value(span, is_quoted=is_quoted) else None
        if link["becomes"] and not self._is_changed(link):
            return None
        gap = self._scan.lower[self._name.end() : link.start()]
        is_stated = (
            bool(link["states"] or link["becomes"]) and self._words.of_something.fullmatch(gap) is not None
        )
        is_near = is_stated or " " not in gap.strip()
        if (is_quoted and (self._is_password or is_stated)) or (is_near and link["states"] == "="):
            return span
        if self._is_password and is_stated:
            return self._stated_password(span, link["states"] or ":")
        if self._is_password:
            return span if self._is_loose_password(span, is_near=is_near) else None
        if link[0].startswith(" / "):
            return span if self._is_second_of_a_pair(span, is_listed=":" in gap[:2]) else None
        return span if is_near and link["states"] and self._is_key(span, link["states"]) else None

    def _unspaced_password(self, link: _Match) -> Span | None:
        """In Chinese, Japanese or Korean script, it runs to the end of its clause."""
        lower = self._scan.lower
        value = _UNSPACED_VALUE.match(lower, link.end()) if self._is_password else None
        if value is None or link.start() - self._name.end() > 2 or lower.startswith("?", value.end()):
            return None
        if link.re is _ADJACENT:
            is_given = link[0] == " " and value[0][-1].isdigit()
        else:
            is_given = bool(link["states"] or link["becomes"])
        if not is_given or self._words.prose.search(value[0]):
            return None
        ending = self._words.polite_ending.search(lower, value.start() + 2, value.end())
        return value.start(), ending.start() if ending else value.end()

    def _is_changed(self, link: _Match) -> bool:
        """As in "I set the password to …", but not "I need the password to deploy"."""
        return (
            self._words.changed.search(self._scan.lower, max(0, self._name.start() - 30), link.end() + 50)
            is not None
        )

    def _stated_password(self, span: Span, link: str) -> Span | None:
        start, end = span
        word = self._scan.plain[start:end]
        if link != ":" and spelling.is_verb(word, self._words):
            # An ending proves nothing, as "darling" shows. The sentence must be passive, or go on.
            goes_on = self._scan.lower.startswith(" ", end) and self._words.prose.match(
                self._scan.lower, end + 1
            )
            if goes_on or self._words.passive.fullmatch(link) or self._words.adverb_ending.search(word):
                return None
        if not spelling.is_unusual(word) and (clause := _CLAUSE.match(self._scan.plain, end)):
            is_phrase = self._words.phrase.search(self._name[0])
            has_prose = self._words.prose.search(clause[0].lower()) or ":" in clause[0]
            is_sentence = spelling.is_prose(word, self._words) if is_phrase else has_prose
            is_long = len(clause[0].split()) > (1 if link == ":" else 2)
            if not is_sentence and (is_long or not spelling.is_prose(word, self._words)):
                return start, clause.end()
        return None if spelling.is_prose(word, self._words) or (word.isdigit() and len(word) < 3) else span

    def _is_adjacent_value(self, span: Span, *, is_quoted: bool) -> bool:
        if self._is_password:
            return is_quoted or self._is_loose_password(span, is_near=True)
        return self._words.short_password.fullmatch(self._name[0]) is not None and spelling.looks_secret(
            self._word(span), self._words, is_password=True
        )

    def _is_loose_password(self, span: Span, *, is_near: bool) -> bool:
        """With less to go by, a value must be odd, or be the last word."""
        word = self._word(span)
        if word.replace(".", "").isdigit():
            return len(word) >= 4 and is_near
        return spelling.could_be_password(word, self._words) and (
            self._is_last(span) or (is_near and spelling.is_unusual(word))
        )

    def _is_second_of_a_pair(self, span: Span, *, is_listed: bool) -> bool:
        """As in "login: sam / heron"."""
        word = self._word(span)
        is_given = spelling.is_unusual(word) or (is_listed and self._is_last(span))
        return is_given and spelling.could_be_password(word, self._words)

    def _is_key(self, span: Span, link: str) -> bool:
        word = self._word(span)
        if len(word) < 6 or (spelling.is_ordinary(word, self._words) and not word.isdigit()):
            return False
        if spelling.is_unusual(word) or len(word) >= spelling.KEY_LENGTH:
            return True
        name = self._name
        is_clear = bool(self._words.clear_key.search(name[0])) or self._scan.before(
            self._words.qualified_key, name.start()
        )
        return (
            is_clear
            and (link == ":" or self._is_last(span))
            and spelling.could_be_password(word, self._words)
        )

    def _word(self, span: Span) -> str:
        return self._scan.plain[span[0] : span[1]]

    def _is_last(self, span: Span) -> bool:
        return self._words.clause_end.match(self._scan.plain, span[1]) is not None


def _is_an_initial(scan: Scan, name: _Match) -> bool:
    """As in "Sue P: anyone for lunch?", where "admin P: heron" gives a password."""
    author = _FIRST_NAME.search(scan.plain, max(0, name.start() - 24), name.end())
    if author is None or scan.words.account.fullmatch(author[1].lower()):
        return False
    is_reply = scan.words.reply.match(scan.lower, name.end() + len(": "))
    return bool(is_reply or _SENTENCE.match(scan.plain, name.end()))


def _trimmed(word: _Match) -> Span:
    return word.start(), word.start() + len(word[0].rstrip(".,;:)?"))
