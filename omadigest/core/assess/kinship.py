"""Which earlier asks a message may carry on. The learned reader then chooses among them."""

from collections.abc import Iterable

from omadigest.core import limits
from omadigest.core.records.assessment import Need
from omadigest.core.records.base import record
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Intent
from omadigest.core.text.senses import Sense

_WORDS_THAT_RELATE = 2
_LOOSE_ASKS = 3
_STILL_URGENT = 45 * limits.MINUTE
_TOO_SOON_TO_CHASE = 10 * limits.MINUTE


@record
class Kin:
    ask: Item
    shared: int
    """The stems that both have."""
    is_named: bool
    """One names the other's author, as a missed call does, or both authors have one first name."""
    rank: int | None
    """How many related asks came after it. None if little but a word or the hour relates it."""


def in_one_room(later: Item, ask: Item) -> bool:
    return (later.conversation or later.topic or "-") in (ask.conversation, ask.topic)


def kin_of(
    item: Item, stems: frozenset[str], asks: Iterable[tuple[Item, frozenset[str]]], *, is_ask: bool
) -> list[Kin]:
    """`asks` come with their stems, the latest first."""
    close: list[Kin] = []
    loose: list[Kin] = []
    for ask, asked in asks:
        gap, shared = item.last_at - ask.last_at, len(stems & asked)
        is_apart = is_ask and not shared and len(stems) > 1 and _asks_anew(item, gap)
        if ask.id == item.id or not 0 <= gap <= limits.MATTER_GAP or is_apart:
            continue
        same_author = (item.author or item.app) == (ask.author or ask.app)
        is_close = same_author or shared >= _WORDS_THAT_RELATE or in_one_room(item, ask)
        if not is_close and (len(loose) == _LOOSE_ASKS or gap >= limits.DAY):
            continue
        is_named = _names(ask, item) or _names(item, ask)
        if is_close:
            close.append(Kin(ask=ask, shared=shared, is_named=is_named, rank=len(close)))
        elif shared or is_named or (ask.assessment.need is Need.ALERT and gap < _STILL_URGENT):
            loose.append(Kin(ask=ask, shared=shared, is_named=is_named, rank=None))
        if len(close) == limits.RELATED_ASKS:
            break
    return close + loose


def _names(item: Item, other: Item) -> bool:
    name = other.author.partition(" ")[0]
    if len(name) < 3 or item.author == other.author:
        return False
    return item.author.startswith(name) or name in item.message[: limits.READ_LENGTH]


def _asks_anew(item: Item, gap: float) -> bool:
    """For one that shares no word with the earlier ask."""
    is_request = item.intent in (Intent.REQUEST, Intent.REVIEW)
    return is_request and (gap < _TOO_SOON_TO_CHASE or Sense.ASK in item.senses)


def pings_of(item: Item, earlier: Item | None) -> int:
    """One thought in three quick messages is one ping."""
    if earlier is None or earlier.author != item.author or item.at - earlier.last_at > limits.PINGS_WITHIN:
        return 1
    is_another = item.repeat_of or item.at - earlier.last_at >= limits.PING_PAUSE
    return earlier.facts.pings + earlier.repeats - 1 + bool(is_another)
