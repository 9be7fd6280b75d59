"""Promotions, nags and deceit: text that sounds urgent and is not."""

from omadigest.core.classify.clues import Clues
from omadigest.core.classify.states import Condition
from omadigest.core.records.vocabulary import AppKind
from omadigest.core.text.languages import Languages
from omadigest.core.text.passage import read_passage
from omadigest.core.text.senses import Sense

_NEVER_SELLING = frozenset(
    {AppKind.CALENDAR, AppKind.PAGING, AppKind.TERMINAL, AppKind.SCRIPT, AppKind.AGENT}
)
_WORK_FOR_USER = (Sense.REVIEW_REQUEST, Sense.ASSIGNMENT, Sense.MENTION, Sense.CHANGE)


def is_suspicious(clues: Clues) -> bool:
    has = clues.has
    return has(Sense.INJECTION, Sense.PHISHING) or (has(Sense.THREAT) and has(Sense.LURE))


def is_promotion(clues: Clues) -> bool:
    """Colleagues talk about sales and surveys too, so a person's chat and a work item are never one."""
    message, has = clues.message, clues.has
    if message.kind in _NEVER_SELLING or (message.kind is AppKind.CHAT and clues.by_person):
        return False
    if clues.is_ticket or (has(*_WORK_FOR_USER) and (message.has_entity or not has(Sense.NAG, Sense.PROMO))):
        return False
    pitches = clues.passage.count(Sense.PITCH) + 2 * has(Sense.PROMO, Sense.NAG)
    if clues.from_a_publisher:
        return pitches > 0 or not (has(Sense.YOU) or clues.names_user)
    if clues.from_a_brand and not _is_notice(clues):
        return pitches > 0
    if message.kind is AppKind.MESSENGER and clues.by_person:
        return pitches > 2
    return pitches > 1


def _is_notice(clues: Clues) -> bool:
    """Brands also send bills and warnings, and those name sums too."""
    has = clues.has
    is_pressing = clues.state is Condition.FAILED or has(Sense.DEADLINE, Sense.EXPIRY, Sense.ACTION)
    return is_pressing and (clues.technical or has(Sense.WORK))


def is_nag(text: str, languages: Languages) -> bool:
    """Whether it begs for a rating, a survey answer, a subscription or an upgrade."""
    return read_passage(text, languages).has(Sense.NAG)


def is_declining(label: str, languages: Languages) -> bool:
    """Whether a button says no and nothing else: "Not now", but not "Close account"."""
    passage = read_passage(label, languages)
    hits = [hit for clause in passage.clauses for hit in clause.hits if Sense.DECLINING in hit.senses]
    covered = {place for hit in hits for place in range(hit.start, hit.end)}
    return bool(hits) and all(
        place in covered or not word.isalpha() for place, word in enumerate(passage.words)
    )
