"""Promotions, nags and deceit: text that sounds urgent and is not."""

from omadigest.core.records.vocabulary import AppKind
from omadigest.core.understand.evidence import Evidence
from omadigest.core.understand.languages import Languages
from omadigest.core.understand.passage import read_passage
from omadigest.core.understand.senses import Sense
from omadigest.core.understand.states import State

_NEVER_SELLING = frozenset(
    {AppKind.CALENDAR, AppKind.PAGING, AppKind.TERMINAL, AppKind.SCRIPT, AppKind.AGENT}
)
_WORK_FOR_USER = (Sense.REVIEW_REQUEST, Sense.ASSIGNMENT, Sense.MENTION, Sense.CHANGE)


def is_suspicious(evidence: Evidence) -> bool:
    has = evidence.has
    return has(Sense.INJECTION, Sense.PHISHING) or (has(Sense.THREAT) and has(Sense.LURE))


def is_promotion(evidence: Evidence) -> bool:
    """Colleagues talk about sales and surveys too, so a person's chat and a work item are never one."""
    message, has = evidence.message, evidence.has
    if message.kind in _NEVER_SELLING or (message.kind is AppKind.CHAT and evidence.by_person):
        return False
    if evidence.is_ticket or (
        has(*_WORK_FOR_USER) and (message.has_entity or not has(Sense.NAG, Sense.PROMO))
    ):
        return False
    pitches = evidence.passage.count(Sense.PITCH) + 2 * has(Sense.PROMO, Sense.NAG)
    if evidence.from_a_publisher:
        return pitches > 0 or not (has(Sense.YOU) or evidence.names_user)
    if evidence.from_a_brand and not _is_notice(evidence):
        return pitches > 0
    if message.kind is AppKind.MESSENGER and evidence.by_person:
        return pitches > 2
    return pitches > 1


def _is_notice(evidence: Evidence) -> bool:
    """Brands also send bills and warnings, and those name sums too."""
    has = evidence.has
    is_pressing = evidence.state is State.FAILED or has(Sense.DEADLINE, Sense.EXPIRY, Sense.ACTION)
    return is_pressing and (evidence.technical or has(Sense.WORK))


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
