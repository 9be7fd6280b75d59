"""Puts the learned reader, the fixed rules, the author's tier and the corrections together."""

from collections.abc import Iterator

from omadigest.core.assess import patterns
from omadigest.core.assess.urgency import is_firing, is_page, is_starting, is_third_ping, may_break_through
from omadigest.core.people.corrections import OUTRIGHT, Pull
from omadigest.core.records.assessment import (
    CRITICAL,
    IDLE,
    NEEDS_YOU,
    NOTABLE,
    WAITING,
    Addressee,
    Assessment,
    Need,
    Writer,
)
from omadigest.core.records.item import Item
from omadigest.core.records.people import Tier
from omadigest.core.records.vocabulary import READS_AS, AppKind, Cue, Intent

# In log-odds. The reader's own certainty is capped, so that a few corrections can always outweigh it.
_SUREST = 4.0
_BY_RULE = 3.0
_VIP_BONUS = 2.5
_BULK_PENALTY = 2.5
_UNPAID_BONUS = 1.5
_PLAINLY_OVER = 2.0
_PLAINLY_URGENT = 1.0
_PAGE_BONUS = 2.0
_VIP_RANK = 10


def judge(item: Item, tier: Tier, pull: Pull) -> Assessment:
    need = _need(item, tier, pull)
    because = [*pull.because, *_reasons(item, tier, need)]
    return Assessment(
        need=need,
        score=_score(item, tier, need),
        because=tuple(because),
        corrections=pull.corrections,
        can_wait=pull.alert <= -_BY_RULE and need is not Need.ALERT,
        turned_down=need is Need.NONE and (pull.need < 0 or tier is Tier.MUTED),
    )


def raised(item: Item, rule_name: str) -> Assessment:
    """A rule outranks corrections and tiers. Only what cannot wait ranks higher."""
    need = Need.ALERT if _need(item, Tier.NORMAL, Pull()) is Need.ALERT else Need.DIGEST
    score = _score(item, Tier.NORMAL, need) if need is Need.ALERT else CRITICAL - 1
    return Assessment(need=need, score=score, because=(f"your rule “{rule_name}” raises it",))


def _is_emergency(item: Item) -> bool:
    return (
        item.is_critical
        and item.is_trusted
        and item.intent is not Intent.COMPLETION
        and not patterns.is_good_news(item)
    )


def _need(item: Item, tier: Tier, pull: Pull) -> Need:
    if _is_emergency(item):
        return Need.ALERT
    if _odds(item, tier) + pull.need <= 0 or (
        (tier is Tier.MUTED or not item.is_trusted) and pull.need < OUTRIGHT
    ):
        return Need.NONE
    return Need.ALERT if _odds_of_alert(item) + pull.alert > 0 else Need.DIGEST


def _odds_of_alert(item: Item) -> float:
    if is_starting(item, item.last_at) or is_firing(item):
        return _BY_RULE
    if item.guess and may_break_through(item):
        if is_third_ping(item):
            return _BY_RULE
        return max(-_SUREST, min(item.guess.alert + _PAGE_BONUS * is_page(item), _SUREST))
    # Only the user's word on the item itself, or on several like it, lifts any other.
    return -_SUREST - _BY_RULE / 2


def _odds(item: Item, tier: Tier) -> float:
    if patterns.is_good_news(item):
        return -_BY_RULE
    if item.guess is None:
        return _BY_RULE if patterns.asks_something(item) else -_BY_RULE
    if item.guess.need < _BY_RULE and (patterns.is_beyond_doubt(item) or is_starting(item, item.last_at)):
        return _BY_RULE
    if (item.guess.settles or 0) > _PLAINLY_OVER and item.guess.need < _PLAINLY_OVER / 2:
        # The all-clear after an emergency is told in the emergency's words.
        return min(item.guess.need, 0)
    if item.guess.alert > _PLAINLY_URGENT and may_break_through(item):
        return _SUREST
    is_vip = tier is Tier.VIP and (item.facts.direct or item.facts.addressee is Addressee.ME)
    odds = item.guess.need - _BULK_PENALTY * (item.facts.writer is Writer.BULK)
    odds += _UNPAID_BONUS * patterns.is_failed_payment(item)
    return max(-_SUREST, min(odds, _SUREST)) + _VIP_BONUS * is_vip


def _is_waiting(item: Item) -> bool:
    """Whether somebody, or an agent, waits for the user's answer."""
    facts = item.facts
    by_person = facts.writer is Writer.PERSON and (facts.direct or facts.addressee is Addressee.ME)
    return by_person or (item.intent is Intent.REQUEST and item.origin.kind is AppKind.AGENT)


def _score(item: Item, tier: Tier, need: Need) -> int:
    rank = patterns.rank(item)
    if need is Need.ALERT:
        return CRITICAL + rank
    if need is Need.DIGEST and _is_waiting(item):
        certainty = round(2 * max(0, min(item.guess.need, _SUREST))) if item.guess else _VIP_RANK - 1
        return WAITING + certainty + _VIP_RANK * (tier is Tier.VIP)
    if need is Need.DIGEST:
        return NEEDS_YOU + rank
    if tier is Tier.MUTED or not item.is_trusted:
        return IDLE
    return NOTABLE + rank if item.facts.direct or patterns.is_notable(item) else IDLE


def _reasons(item: Item, tier: Tier, need: Need) -> Iterator[str]:
    facts, needed = item.facts, need is not Need.NONE
    telling = item.guess.telling if item.guess else ""
    holds = {
        "its sender marked it critical, and has the standing to": _is_emergency(item),
        "a meeting is about to start": need is Need.ALERT and is_starting(item, item.last_at),
        "they have asked three times": need is Need.ALERT and is_third_ping(item),
        "a page from a monitoring service": needed and is_page(item),
        "it reads as if it cannot wait": need is Need.ALERT
        and item.guess is not None
        and item.guess.alert > 0,
        f"{item.author} is a VIP": tier is Tier.VIP,
        f"you muted {item.author}": tier is Tier.MUTED,
        "it reads like phishing": Cue.SUSPICIOUS in item.cues,
        "a promotion or bulk mail": item.promo or facts.writer is Writer.BULK,
        "a direct message" if item.conversation else "a personal mail": facts.direct,
        "it names you": facts.addressee is Addressee.ME and not facts.direct and bool(item.place),
        "it addresses everyone": facts.addressee is Addressee.EVERYONE,
        "it addresses somebody else": facts.addressee is Addressee.OTHER and not needed,
        f"{'asks' if 'asks' in item.senses else 'says'}: '{telling}'": needed and bool(telling),
        "it carries on something that needed you": bool(facts.follows),
        f"it reads as {READS_AS[item.intent or Intent.UPDATE]}": needed and not telling,
        "nothing in it is asked of you": not needed and item.is_trusted and tier is not Tier.MUTED,
    }
    return (reason for reason, is_so in holds.items() if is_so)
