"""What the learned reader is shown. The trainer sees exactly this, so a change here needs `scripts/train`."""

import math
import re
from bisect import bisect
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from omadigest.core import limits
from omadigest.core.assess import patterns
from omadigest.core.assess.kinship import Kin, in_one_room
from omadigest.core.assess.urgency import is_bare_number
from omadigest.core.groups.keys import is_reply
from omadigest.core.records.assessment import Addressee
from omadigest.core.records.item import Item
from omadigest.core.records.people import Person
from omadigest.core.records.vocabulary import AppKind, Cue
from omadigest.core.text.tokens import EDGE, ME, PLACEHOLDERS, SOMEONE, fold, split
from omadigest.core.text.weights import Features, slot

_GRAM_LENGTHS = (3, 4, 5)
_WORDS_VALUE, _GRAMS_VALUE, _SCENE_VALUE, _FACT_VALUE = 2.0, 2.0, 1.4, 0.3
_NAMING_VALUE, _ENDING_VALUE = 1.4, 1.4
_STOPS = frozenset(".!?\n。")
_GAPS = (limits.MINUTE, 3 * limits.MINUTE, 10 * limits.MINUTE, limits.HOUR, 4 * limits.HOUR, 12 * limits.HOUR)
_LENGTHS = (2, 4, 8, 14, 24, 40)
_DIGITS = re.compile(r"\d+")
_VOCATIVE = re.compile(r"(?:[^\W\d]{2,10} ){0,2}[A-ZÀ-Þ][^\W\d]{1,15}[,:] ")


def scene_of(item: Item, addressee: Addressee) -> str:
    """The same words mean different things in each."""
    if item.origin.kind is AppKind.MAIL:
        return "mail"
    if not item.conversation or Cue.AUTOMATED in item.cues:
        return "service"
    if not item.place:
        return "direct"
    return "named" if addressee is Addressee.ME else "room"


def words_of(prose: str) -> list[str]:
    """Numbers are reduced to their shape, and a mention to the fact that there is one."""
    words = (_DIGITS.sub("0", token.strip(" ")) for token in split(prose))
    return [SOMEONE if word[0] == "@" and word not in PLACEHOLDERS else word for word in words]


def phrases_of(words: Sequence[str]) -> list[str]:
    """Words and their pairs. Where each sign is a word, also threes."""
    edged = [EDGE, *words, EDGE]
    threes = (
        " ".join(three)
        for three in zip(words, words[1:], words[2:], strict=False)
        if len("".join(three)) == 3
    )
    return [*words, *map(" ".join, pairwise(edged)), *threes]


@lru_cache(maxsize=2048)
def _grams(word: str) -> tuple[int, ...]:
    edged = f"<{word}>"
    return tuple(slot(f"~{edged[at : at + n]}") for n in _GRAM_LENGTHS for at in range(len(edged) - n + 1))


def _spread(slots: Iterable[int], value: float) -> Features:
    """A long text must not outweigh the facts."""
    distinct = set(slots)
    return Features(slots=distinct, value=value / math.sqrt(len(distinct) + 4))


def text_parts(words: Sequence[str], scene: str) -> list[Features]:
    phrases = phrases_of(words)
    return [
        _spread(map(slot, phrases), _WORDS_VALUE),
        _spread(
            (gram for word in words if word.isalpha() and word[1:] for gram in _grams(word)), _GRAMS_VALUE
        ),
        _spread((slot(f"{scene}/{phrase}") for phrase in phrases), _SCENE_VALUE),
    ]


def opening_part(words: Sequence[str]) -> Features:
    """Somebody's first message is written more like a mail than like chat."""
    return _spread((slot(f"first/{phrase}") for phrase in phrases_of(words)), _WORDS_VALUE)


def naming_part(words: Sequence[str], others: Collection[str], scene: str) -> Features:
    """How other people's names stand in it: "Ines can you" is not "can you ask Ines"."""
    edged = [EDGE, *(SOMEONE if word in others else word for word in words), EDGE, EDGE]
    settings = (
        setting
        for before, word, after, then in zip(edged, edged[1:], edged[2:], edged[3:], strict=False)
        if word == SOMEONE
        for setting in ("", f"{before} <", f"> {after}", f"{before} <> {after}", f"> {after} {then}")
    )
    return _spread((slot(f"{scene}@{setting}") for setting in settings), _NAMING_VALUE)


def ending_part(words: Sequence[str]) -> Features:
    """People say last what they want, and services that they want nothing."""
    stops = [at for at, word in enumerate(words[:-2]) if word in _STOPS]
    ending = words[stops[-1] + 1 if stops else 0 :]
    return _spread((slot(f"end/{phrase}") for phrase in phrases_of(ending)), _ENDING_VALUE)


@lru_cache(maxsize=2048)
def _fact_slots(scene: str, name: str) -> tuple[int, int]:
    return slot(f"={name}"), slot(f"{scene}={name}")


def _facts(scene: str, names: Iterable[str]) -> Features:
    """Each counts everywhere, and once more in its own scene."""
    slots = {each for name in (*names, "") for each in _fact_slots(scene, name)}
    return Features(slots=slots, value=_FACT_VALUE)


def _vocative(message: str) -> bool:
    """Whether it opens by calling somebody by name."""
    return _VOCATIVE.match(message) is not None


def message_part(item: Item, words: Sequence[str], addressee: Addressee, scene: str) -> Features:
    """What can be told from the item alone, the patterns' findings included."""
    return _facts(
        scene,
        [
            f"to:{addressee}",
            f"intent:{item.intent}",
            f"kind:{item.origin.kind}",
            f"length:{bisect(_LENGTHS, len(words))}",
            f"patterns:{patterns.asks_something(item)}",
            f"patterns:{patterns.asks_something(item)} to:{addressee}",
            f"question:{'?' in words} to:{addressee}",
            f"entity:{bool(item.entities)}",
            f"timed:{item.event_at is not None}",
            f"promo:{item.promo}",
            f"calls:{_vocative(item.message)} {ME in words}",
            f"me-at:{bisect((1, 4, len(words) - 2), words.index(ME)) if ME in words else None}",
            f"ends:{words[-1] if words and not words[-1].isalpha() else ''}",
            f"first:{' '.join(words_of(fold(item.message[:40]))[:1])}",
            f"lower:{item.message[:1].islower()}",
            f"reply:{is_reply(item.heading)}",
            f"author:{'number' if is_bare_number(item.author) else min(len(item.author.split()), 4)}",
            *(f"cue:{cue}" for cue in item.cues),
            *(f"sense:{sense}" for sense in item.senses),
        ],
    )


def history_part(
    item: Item, before: Sequence[Item], person: Person | None, namesakes: int, scene: str
) -> Features:
    """What led up to it. `before` is its conversation or thread so far."""
    names = [f"written:{bisect((1, 3), person.messages if person else 0)}", f"namesakes:{namesakes > 0}"]
    names += [f"place:{word}" for word in split(fold(item.place))[:4] if word.isalpha()]
    if before:
        last = before[-1]
        gap = bisect(_GAPS, item.last_at - last.last_at)
        names += [
            f"last:{last.needs_user} {last.author == item.author} {gap < 3}",
            f"last-to:{last.facts.addressee} {gap < 3}",
            f"gap:{gap}",
        ]
    lately = [each for each in before if item.last_at - each.last_at < 2 * limits.HOUR]
    pings = sum(each.needs_user and each.author == item.author for each in lately)
    return _facts(scene, [*names, f"pings:{min(pings, 3)}"])


def chase_part(item: Item, followed: Item | None, scene: str) -> Features:
    """Whether its author is chasing an ask of their own, and how hard."""
    if followed is None or followed.author != item.author:
        return _facts(scene, ["chase:no"])
    is_again, is_soon = bool(followed.facts.follows), item.last_at - followed.last_at < 3 * limits.HOUR
    return _facts(scene, [f"chase:{is_again} {is_soon}", f"chase:{followed.assessment.need}"])


def pair_part(later: Item, kin: Kin, scene: str) -> Features:
    """How an item stands to an earlier ask: the words that they share, and the related asks in between."""
    ask, shared = kin.ask, kin.shared
    same_author, same_room = later.author == ask.author, in_one_room(later, ask)
    rank = "loose" if kin.rank is None else min(kin.rank, 2)
    is_call = Cue.CALL_LOG in ask.cues or not ask.author
    gap, overlap = bisect(_GAPS, later.last_at - ask.last_at), min(shared, 4)
    same_entity = not set(later.entities).isdisjoint(ask.entities)
    relation = f"{same_author} {same_room} {later.app == ask.app}"
    return _facts(
        scene,
        [
            f"pair:{relation}",
            f"pair-gap:{gap}",
            f"pair-gap:{gap} {same_author}",
            f"pair-words:{overlap}",
            f"pair-words:{overlap} {relation}",
            f"pair-rank:{rank}",
            f"pair-rank:{rank} {gap} {ask.assessment.need}",
            f"pair-rank:{rank} {overlap} {kin.is_named}",
            f"pair-named:{kin.is_named} {is_call} {gap < 4}",
            f"pair-apps:{ask.origin.kind} {later.origin.kind} {same_room} {ask.assessment.need}",
            f"pair-entity:{same_entity} {bool(later.entities and ask.entities)}",
            f"pair-intents:{ask.intent} {later.intent}",
            f"pair-need:{ask.assessment.need} {gap < 4}",
        ],
    )
