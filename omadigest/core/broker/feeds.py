"""Takes what a feed has found to the broker: news once, and an agenda's changes as they come."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.ids import derive
from omadigest.core.inbox.news import sift
from omadigest.core.records.arrival import Report
from omadigest.core.records.base import Instant
from omadigest.core.records.finding import Finding, Told
from omadigest.core.records.vocabulary import Source


class FeedIntake:
    def __init__(self, broker: Broker, source: Source, name: str, *, is_agenda: bool) -> None:
        self.id = f"{source}/{derive('feed', name)}"
        self._broker = broker
        self._source = source
        self._nothing_told = Told(is_agenda=is_agenda)
        self._previous: set[int] | None = None

    def take(self, findings: Sequence[Finding], now: Instant, *, whole: bool) -> None:
        table = self._broker.state.told
        before = table.get(self.id, self._nothing_told)
        if before.is_lost:
            _, before = sift(self._nothing_told, findings, whole=whole)
            table.put(self.id, before)
        news, after = sift(before, findings, whole=whole)
        if after != before:
            table.put(self.id, after)
        present = [finding.report for finding in findings if finding.report and before.is_agenda]
        news += self._revisions(present, before)
        self._broker.receive_reports(news, now, catch_up=self._previous is None)
        self._previous = set(map(hash, present))
        if gone := before.is_agenda and whole and before.levels.keys() - {report.key for report in present}:
            _withdraw(self._broker, self.id, gone, now)

    def take_read(self, findings: Sequence[Finding], now: Instant) -> None:
        """Each read counts once, so that an entry which the user reopens stays open."""
        table = self._broker.state.told
        before = table.get(self.id, self._nothing_told)
        reads = (replace(finding, thing=f"read {finding.thing}") for finding in findings)
        news, after = sift(before, reads, whole=False)
        if news:
            table.put(self.id, after)
            self._broker.read_at_source(news, now)

    def _revisions(self, present: Sequence[Report], before: Told) -> list[Report]:
        """Only of what is still retained: the rest was forgotten."""
        changed = [report for report in present if hash(report) not in (self._previous or ())]
        retained = {item.key for item in self._broker.reported(self._source, (each.key for each in changed))}
        return [report for report in changed if report.key in retained and report.key in before.levels]


def retire_feeds(broker: Broker, source: Source, *, but: Collection[str], now: Instant) -> None:
    """The events of a calendar that is no longer read must not go on to alert."""
    table = broker.state.told
    for feed, told in list(table.items()):
        if told.is_agenda and feed.startswith(f"{source}/") and feed not in but:
            table.drop(feed)
            _withdraw(broker, feed, told.levels, now)


def _withdraw(broker: Broker, feed: str, keys: Iterable[str], now: Instant) -> None:
    """An event that has begun is history, and one that another calendar has too is still on."""
    source = Source(feed.partition("/")[0])
    elsewhere = {key for other, told in broker.state.told.items() if other != feed for key in told.levels}
    items = broker.reported(source, set(keys) - elsewhere)
    if coming := [
        item.key for item in items if item.event_at and item.event_at + limits.MEETING_ALERT >= now
    ]:
        broker.withdraw_reports(source, coming, now)
