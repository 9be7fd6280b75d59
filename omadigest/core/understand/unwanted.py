"""Promotions, nags and deceit: text that sounds urgent and is not."""

from omadigest.core.understand.evidence import Evidence
from omadigest.core.understand.languages import Languages
from omadigest.core.understand.passage import read_passage
from omadigest.core.understand.senses import Sense


def is_suspicious(evidence: Evidence) -> bool:
    has = evidence.has
    return has(Sense.INJECTION, Sense.PHISHING) or (has(Sense.THREAT) and has(Sense.LURE))


def is_promotion(evidence: Evidence) -> bool:
    return evidence.has(Sense.PROMO, Sense.NAG) or evidence.passage.count(Sense.PITCH) > 1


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
