"""Which of a source's findings are news."""

from collections.abc import Iterable
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.records.arrival import Report
from omadigest.core.records.finding import HEALTHY, Finding, Told, mark_of


def sift(told: Told, findings: Iterable[Finding], *, whole: bool) -> tuple[list[Report], Told]:
    """The reports to make, and what has then been told. What a `whole` reading lacks no longer exists."""
    levels = {} if whole else dict(told.levels)
    news = []
    for finding in findings:
        mark = mark_of(finding.thing)
        level = levels.pop(mark, told.levels.get(mark, HEALTHY))
        if finding.report and (finding.level > level or finding.level == HEALTHY != level):
            news.append(finding.report)
            level = finding.level
        if level != HEALTHY:
            levels[mark] = level
    return news, replace(told, levels=dict(list(levels.items())[-limits.SOURCE_MARKS :]))
