"""Cuts a sentence into phrases, names, keys and quoted terms."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from omadigest.core.records.base import record
from omadigest.core.rules.entity_keys import entity_key
from omadigest.core.rules.phrases.vocabulary import JOINS, LINKS, VALUES, Role, RuleWord, Vocabulary

_LONGEST_PHRASE = 7
_PIECE = re.compile(
    r"""["“„«`](?P<quoted>[^"“”«»`]+)["”“»`]
      | (?<!\w)['‘](?P<single>\S.*?)['’](?!\w)
      | (?P<key>https?://\S*[^\s.,;!?)] | \w[\w.:-]*(?:/[\w.-]*\w)+(?:[#!]\d+)? | (?:task|cve|url):[\w-]+
               | (?i:cve)-\d+-\d+ | [A-Z][A-Z0-9]+-\d+\b)
      | (?P<host>\w[\w-]*(?:\.[\w-]+)*\.[a-z]{2,}\b)
      | (?P<channel>\#[^\W\d][\w-]*)
      | (?P<word>\w+(?:[.'’]\w+)*)
      | (?P<mark>[^\s()"“”'‘’–—…-])
      | (?P<dash>\s-\s|[–—…])""",
    re.VERBOSE,
)
_NEGATED = re.compile(
    r"(do|does|did|is|are|was|were|should|would|could|must|need|has|have|ca|wo)n'?t|(can)not"
)
_ENDINGS = {"s": "is", "re": "are", "m": "am", "d": "would", "ll": "will", "ve": "have"}
_SLIPS = {
    "im": ["i", "am"],
    "thats": ["that", "is"],
    "theres": ["there", "is"],
    "theyre": ["they", "are"],
    "u": ["you"],
}


@record
class Names:
    """What this user's sentences can name."""

    vocabulary: Vocabulary
    app: Callable[[str], str | None]
    """The id of a known app."""
    app_id: Callable[[str], str]
    """The id that any name would get."""
    kinds: Mapping[str, Sequence[str]]
    """The apps of each kind."""
    templates: Mapping[str, str]
    """Ids, by name in lower case."""


@dataclass(slots=True, eq=False)
class Token:
    """Later steps change the role, as they learn what the phrase does in its sentence."""

    start: int
    end: int
    text: str
    phrase: str
    """As the vocabulary spells it."""
    first_role: Role
    role: Role
    values: tuple[str, ...] = ()
    reported: bool = False
    """It is shown as unread even though it has a role."""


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
        start, end = words[0].start, words[count - 1].end
        phrase = " ".join(word.plain for word in words[:count])
        tokens.append(Token(start, end, sentence[start:end], phrase, sense.role, sense.role, sense.values))
        del words[:count]
    _read_by_position(tokens)
    _read_quoted_names(tokens, names)
    _read_bare_terms(tokens, sentence)
    return tokens


def _words(sentence: str, names: Names) -> Iterator[_Word]:
    for piece in _PIECE.finditer(sentence):
        kind, (start, end) = piece.lastgroup or "", piece.span()
        text = piece[kind]
        if kind in ("quoted", "single", "channel"):
            term = text.strip(" ,") or text
            yield _Word(start=start, end=end, plain=text, sense=RuleWord(role=Role.TERM, values=(term,)))
        elif kind == "host":
            yield _Word(
                start=start, end=end, plain=text, sense=RuleWord(role=Role.APP, values=(names.app_id(text),))
            )
        elif kind == "key":
            yield from _key(text, start, names)
        else:
            for plain in _in_full("," if kind == "dash" else text.casefold().replace("’", "'")):
                yield _Word(start=start, end=end, plain=plain)


def _key(text: str, start: int, names: Names) -> Iterator[_Word]:
    """Slack/Teams is a list, and acme/api a repository."""
    parts = text.casefold().split("/")
    if len(parts) > 1 and all(part in names.vocabulary.senses or names.app(part) for part in parts):
        for part in re.finditer("[^/]+|/", text):
            yield _Word(start=start + part.start(), end=start + part.end(), plain=part[0].casefold())
    else:
        key = entity_key(text)
        sense = RuleWord(role=Role.ENTITY, values=(key,)) if key else RuleWord(role=Role.UNREAD)
        yield _Word(start=start, end=start + len(text), plain=text, sense=sense)


def _in_full(word: str) -> list[str]:
    if negated := _NEGATED.fullmatch(word):
        verb = negated[1] or negated[2]
        return [{"ca": "can", "wo": "will"}.get(verb, verb), "not"]
    stem, _, ending = word.rpartition("'")
    return [stem, _ENDINGS[ending]] if stem and ending in _ENDINGS else _SLIPS.get(word, [word])


def _longest(words: Sequence[_Word], sentence: str, names: Names) -> tuple[int, RuleWord]:
    if words[0].sense:
        return 1, words[0].sense
    free = next((index for index, word in enumerate(words[:_LONGEST_PHRASE]) if word.sense), _LONGEST_PHRASE)
    for count in range(min(free, len(words)), 0, -1):
        phrase = " ".join(word.plain for word in words[:count])
        if sense := names.vocabulary.senses.get(phrase):
            return count, sense
        if template := _template(phrase, words[count:], names):
            return count, RuleWord(role=Role.TEMPLATE, values=(template,))
        is_name = all(word.plain[0].isalnum() for word in words[:count])
        is_plain_word = phrase in names.vocabulary.ordinary and sentence[words[0].start].islower()
        if is_name and not is_plain_word and (app := names.app(phrase)):
            return count, RuleWord(role=Role.APP, values=(app,))
    return 1, RuleWord(role=Role.UNKNOWN)


def _template(phrase: str, after: Sequence[_Word], names: Names) -> str | None:
    """A name of one word, such as General, is a template only at the end, or with a word that says so."""
    name, _, last = phrase.rpartition(" ")
    if last in ("digest", "template") and name in names.templates:
        return names.templates[name]
    return names.templates.get(phrase) if name or not after or not after[0].plain.isalnum() else None


def _read_by_position(tokens: Sequence[Token]) -> None:
    """Any word can be a name ("from Mark") or a term ("says unsubscribe", "with delete in it")."""
    for index, (before, token) in enumerate(pairwise(tokens), 2):
        if token.role in (Role.TERM, Role.ENTITY) or not token.text[0].isalpha():
            continue
        is_held = before.text.lower() in ("with", "has") and any(
            each.text.lower() in ("in it", "in them") for each in tokens[index : index + 1]
        )
        if is_held or (before.role is Role.SAYS and token.role not in LINKS | JOINS):
            token.role, token.values = Role.TERM, (token.text,)
        elif before.role is Role.FROM and token.text.istitle() and token.role not in VALUES:
            token.role = Role.UNKNOWN


def _read_quoted_names(tokens: Sequence[Token], names: Names) -> None:
    """Quotes may also just set off an app, a repository or a template."""
    for index, token in enumerate(tokens):
        if token.role is not Role.TERM or token.text[0].isalpha() or token.text[0] == "#":
            continue
        before = tokens[:index]
        if any(each.role is Role.SAYS or each.text.lower() == "with" for each in before):
            return
        term = token.values[0]
        if template := names.templates.get(term.casefold()):
            token.role, token.values = Role.TEMPLATE, (template,)
        elif "/" in term and (key := entity_key(term)):
            token.role, token.values = Role.ENTITY, (key,)
        elif (app := names.app(term)) and not any(each.role in (Role.APP, Role.ABOUT) for each in before):
            token.role, token.values = Role.APP, (app,)


def _read_bare_terms(tokens: list[Token], sentence: str) -> None:
    """Words without quotes are terms after "says", and after "anything about"."""
    takes: set[Role] = set()
    for index, token in enumerate(tokens):
        previous = tokens[index - 1] if index else None
        if token.role is Role.SAYS:
            takes = {Role.UNKNOWN, Role.APP, Role.KIND, Role.INTENT, Role.SUBJECT}
        elif token.role is Role.ABOUT and previous and _is_noun(previous, token):
            takes = {Role.UNKNOWN}
        elif token.role in takes and previous and any(letter.isalnum() for letter in token.text):
            token.role, token.values = Role.TERM, (token.text,)
            if previous.role is Role.TERM and previous.values == (sentence[previous.start : previous.end],):
                token.start, token.text = previous.start, sentence[previous.start : token.end]
                token.values = (token.text,)
                previous.role = Role.FILLER
        elif not _continues_terms(token):
            takes = set()


def _continues_terms(token: Token) -> bool:
    is_bare_term = token.role is Role.TERM and token.text[0].isalpha()
    return is_bare_term or token.role in JOINS or token.text.lower() in ("the", "a", "an", "either")


def _is_noun(previous: Token, about: Token) -> bool:
    """In "tell me about Jenkins", what follows is no topic but the sender."""
    return "mention" in about.text.lower() or previous.role in (
        Role.ANYTHING,
        Role.APP,
        Role.KIND,
        Role.INTENT,
    )


def next_role(tokens: Sequence[Token], index: int) -> Role | None:
    """Of the first token after this one that carries meaning."""
    return next((token.role for token in tokens[index + 1 :] if token.role not in LINKS), None)


def report(tokens: Sequence[Token]) -> None:
    """Takes the tokens out of the rule, and has them shown as unread."""
    for token in tokens:
        if token.role not in (Role.PAUSE, Role.FILLER):
            token.role = Role.UNREAD
