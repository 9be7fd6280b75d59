"""The state of one part of the machine, as a finding."""

from omadigest.core.records.arrival import Report
from omadigest.core.records.base import Instant
from omadigest.core.records.finding import HEALTHY, Finding
from omadigest.core.records.vocabulary import Source, Urgency


def condition(
    thing: str,
    level: float,
    title: str,
    body: str = "",
    *,
    category: str,
    urgency: Urgency = Urgency.NORMAL,
    at: Instant | None = None,
) -> Finding:
    report = Report(
        source=Source.SYSTEM,
        app=Source.SYSTEM,
        title=title,
        body=body,
        category=category,
        urgency=urgency,
        topic=thing,
        at=at,
    )
    return Finding(thing=thing, level=level, report=report)


def healthy(thing: str, title: str) -> Finding:
    """It is reported only after the thing was not."""
    return condition(thing, HEALTHY, title, category="recovered")


def undecided(thing: str) -> Finding:
    return Finding(thing=thing, level=HEALTHY, report=None)
