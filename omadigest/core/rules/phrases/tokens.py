"""Cuts a sentence into phrases, names, times, keys and quoted terms, and mends its typos."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from omadigest.core.records.base import Instant, record
from omadigest.core.records.rule import Match
from omadigest.core.rules.conditions import name_words
from omadigest.core.rules.entity_keys import entity_key
from omadigest.core.rules.known import Known
from omadigest.core.rules.phrases.times import read_time
from omadigest.core.rules.phrases.vocabulary import Role, RuleWord, Token, Vocabulary

_LONGEST_PHRASE = 9
_PIECE = re.compile(
    r"""["“„«`](?P<quoted>[^"“”«»`]+)["”“»`]
      | (?<!\w)['‘](?P<single>\S.*?)['’](?!\w)
      | (?P<address>[\w.+-]*@[\w-]+(?:\.[\w-]+)+)
      | (?P<key>https?://\S*[^\s.,;!?)] | \w[\w.:-]*(?:/[\w.-]*\w)+(?:[#!]\d+)? | (?:task|cve|url):[\w-]+
               | (?i:cve)-\d+-\d+ | [A-Za-z]{2}[A-Z0-9a-z]{0,3}-\d+\b | [A-Z][A-Z0-9]+-\d+\b)
      | (?P<host>\w[\w-]*(?:\.[\w-]+)*\.[a-z]{2,}\b)
      | (?P<channel>\#[^\W\d][\w-]*)
      | (?P<word>\d+:\d\d\w* | @?\w+(?:[.'’]\w+)* | [-=]>)
      | (?P<mark>[^\s()"“”'‘’–—…-])
      | (?P<dash>\s-+\s|[–—…()])""",
    re.VERBOSE,
)
_NEGATED = re.compile(
    r"(do|does|did|is|are|was|were|should|would|could|must|need|has|have|ca|wo)n'?t|(can)not"
)
_ENDINGS = {"s": "is", "re": "are", "m": "am", "d": "would", "ll": "will", "ve": "have"}
_CONTRACTED = frozenset({"it", "that", "there", "he", "she", "what", "who", "here", "let"})
# A seen name outranks these, and no other word of the vocabulary.
_YIELDING = (Role.RELATION, Role.UNREAD)


class Names:
    """What this user's sentences can name."""

    def __init__(self, vocabulary: Vocabulary, known: Known, now: Instant) -> None:
        self.vocabulary = vocabulary
        self.known = known
        self.now = datetime.fromtimestamp(now, known.config.zone)
        self.templates = {
            " ".join(name.casefold().replace("-", " ").split()): template.id
            for template in known.config.templates
            for name in (template.id, template.name)
        }

    @cached_property
    def _words(self) -> frozenset[str]:
        return self.vocabulary.words.union(*map(str.split, [*self.known.spellings, *self.templates]))

    def mended(self, word: str) -> str:
        """A word that was seen in a notification is no typo."""
        if word in self._words or len(word) < 3 or not word.isalpha() or self.known.apps.known(word):
            return word
        meant = sorted(each for each in self._words if _is_slip(word, each))
        return max(meant, key=len) if meant and not self.known.has(Match(terms=(word,))) else word


def _is_slip(typed: str, word: str) -> bool:
    """The shorter the word, the likelier that a small change makes another real one."""
    if typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:
        is_doubled_or_cut = typed == word + word[-1] or word == f"{typed}e"
        return (len(typed) > 4 and is_doubled_or_cut) or (len(typed) > 6 and word[-1] != "s" != typed[-1])
    if len(typed) < len(word):
        return len(word) > 4 and typed[at:] == word[at + 1 :]
    if len(typed) > len(word):
        return typed[at + 1 :] == word[at:] and (len(word) > 5 or typed[at] == typed[at - 1])
    is_swap = typed[at : at + 2] == word[at : at + 2][::-1] and typed[at + 2 :] == word[at + 2 :]
    return is_swap or (len(word) > 6 and typed[at + 1 :] == word[at + 1 :])


@record
class _Word:
    start: int
    end: int
    plain: str
    sense: RuleWord | None = None


def tokenize(sentence: str, names: Names) -> list[Token]:
    words = list(_words(sentence, names))
    tokens: list[Token] = []
    while words:
        count, sense = _longest(words, sentence, names)
        time = read_time([word.plain for word in words], names.vocabulary.grammar, names.now)
        if sense.role is Role.THROUGH and any(token.phrase == "let" for token in tokens):
            # "Let Mira through today"
            time = None if all(token.role is not Role.THROUGH for token in tokens) else time
        if time and (time.words > count or sense.role in (Role.UNKNOWN, Role.NAME, Role.UNREAD)):
            count, sense = time.words, RuleWord(role=Role.TIME)
        start, end = words[0].start, words[count - 1].end
        phrase = " ".join(word.plain for word in words[:count])
        token = Token(start, end, sentence[start:end], phrase, sense.role, sense.values)
        if time and sense.role is Role.TIME:
            token.when, token.until = time.when, time.until
        tokens.append(token)
        del words[:count]
    return tokens


def _words(sentence: str, names: Names) -> Iterator[_Word]:
    for piece in _PIECE.finditer(sentence):
        kind, (start, end) = piece.lastgroup or "", piece.span()
        text = piece[kind]
        word = _Word(start=start, end=end, plain=text.casefold().replace("’", "'"))
        if kind == "key":
            yield from _key(text, start, names)
        elif sense := _marked(kind, text, names):
            yield replace(word, plain=kind, sense=sense)
        else:
            for plain in _in_full(";" if kind == "dash" else word.plain, names.vocabulary):
                yield replace(word, plain=names.mended(plain))


def _marked(kind: str, text: str, names: Names) -> RuleWord | None:
    """What its punctuation gives away."""
    known = names.known
    if kind in ("quoted", "single"):
        return RuleWord(role=Role.TERM, values=(text.strip(" ,") or text,))
    if kind == "channel":
        place = known.place(text) or known.place(names.mended(text[1:].casefold()))
        return RuleWord(role=Role.PLACE, values=(place or text,))
    if kind == "host":
        return RuleWord(role=Role.APP, values=(known.apps.app_id(text),))
    if kind == "address":
        return RuleWord(role=Role.PERSON, values=(text,))
    if kind == "word" and text[0] == "@" and text.casefold() not in names.vocabulary.words:
        return RuleWord(role=Role.PERSON, values=known.called(text) or (text[1:],))
    return None


def _key(text: str, start: int, names: Names) -> Iterator[_Word]:
    """Slack/Teams is a list, and acme/api a repository."""
    parts, known = text.casefold().split("/"), names.known
    if len(parts) > 1 and all(
        part in names.vocabulary.words or known.apps.known(part) or known.called(part) for part in parts
    ):
        for part in re.finditer("[^/]+|/", text):
            yield _Word(start=start + part.start(), end=start + part.end(), plain=part[0].casefold())
    else:
        key = entity_key(text)
        sense = RuleWord(role=Role.ENTITY, values=(key,)) if key else RuleWord(role=Role.UNREAD)
        yield _Word(start=start, end=start + len(text), plain="key", sense=sense)


def _in_full(word: str, vocabulary: Vocabulary) -> list[str]:
    if negated := _NEGATED.fullmatch(word):
        verb = negated[1] or negated[2]
        return [{"ca": "can", "wo": "will"}.get(verb, verb), "not"]
    stem, _, ending = word.rpartition("'")
    if stem and ending in _ENDINGS:
        return [stem] if ending == "s" and stem not in _CONTRACTED else [stem, _ENDINGS[ending]]
    return vocabulary.short_forms.get(word, word).split()


def _longest(words: Sequence[_Word], sentence: str, names: Names) -> tuple[int, RuleWord]:
    if words[0].sense:
        return 1, words[0].sense
    typed = sentence[words[0].start : words[0].end]
    opens = sentence[: words[0].start].rstrip()[-1:] in ".!?"
    is_proper = typed[0].isupper() and not sentence.isupper()
    free = next((index for index, word in enumerate(words[:_LONGEST_PHRASE]) if word.sense), _LONGEST_PHRASE)
    for count in range(min(free, len(words)), 0, -1):
        phrase = " ".join(word.plain for word in words[:count])
        sense = names.vocabulary.senses.get(phrase)
        if phrase in names.vocabulary.ordinary:
            if not is_proper or (opens and sense):
                return count, sense or RuleWord(role=Role.UNKNOWN)
            sense = None
        if sense and sense.role not in _YIELDING:
            return count, sense
        if template := _template(phrase, words[count:], names):
            return count, RuleWord(role=Role.TEMPLATE, values=(template,))
        is_name = all(word.plain[0].isalnum() for word in words[:count])
        if found := (is_name and _named(phrase, names)) or sense:
            return count, found
        name = sentence[words[0].start : words[count - 1].end]
        if is_name and count > 1 and name.istitle() and names.known.has(Match(places=(name,))):
            # A server or a workspace, whose name may be made of plain words: "Off Topic".
            return count, RuleWord(role=Role.PLACE, values=(name,))
    if not typed[0].isalnum():
        return 1, RuleWord(role=Role.FILLER if typed[0] > "\u2600" else Role.UNREAD)
    return 1, RuleWord(role=Role.NAME if is_proper else Role.UNKNOWN)


def _named(phrase: str, names: Names) -> RuleWord | None:
    known = names.known
    if app := known.apps.known(phrase):
        return RuleWord(role=Role.APP, values=(app,))
    people = known.called(phrase)
    whole = tuple(name for name in people if name_words(name) == name_words(phrase))
    place = known.place(phrase)
    if place and not whole:
        return RuleWord(role=Role.PLACE, values=(place,))
    if people := people or (known.called(phrase[:-1]) if phrase.endswith("s") else ()):
        # A first name is kept as it is where it has several bearers, such as one person in two apps.
        first = re.split(r"[\s\[]", people[0])[0]
        is_short = len(people) > 1 or "[" in people[0]
        return RuleWord(role=Role.PERSON, values=(first,) if is_short and " " not in phrase else people[:1])
    return None


def _template(phrase: str, after: Sequence[_Word], names: Names) -> str | None:
    """A name of one word, such as General, is a template only with a word that says so."""
    name, _, last = phrase.rpartition(" ")
    if last in ("digest", "template") and name in names.templates:
        return names.templates[name]
    is_last = not after or not after[0].plain.isalnum()
    return names.templates.get(phrase) if name or (is_last and not names.known.place(phrase)) else None
