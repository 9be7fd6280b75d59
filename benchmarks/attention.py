"""Scores whole labelled days by their matters, cold and after corrections. See docs/accuracy.md."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

import click

from benchmarks.days import Label, LabelledDays, labelled_days
from omadigest.adapters.config.files import ConfigFiles
from omadigest.api.replay import ReplayView
from omadigest.core.config import Config
from omadigest.core.limits import DAY, MINUTE
from omadigest.core.records.people import Verdict
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.fixtures import Deed
from omadigest.core.replay.runs import replay

_CORRECTIONS_AN_EVENING = 15
_IN_TIME = (-15 * MINUTE, 2 * MINUTE)
_SHARES = {
    "recall": ("raised", "matters"),
    "precision": ("flagged_right", "flagged"),
    "urgent_shown": ("urgent_shown", "urgent"),
    "needless_alerts_a_day": ("needless_alerts", "days"),
    "settled_still_open": ("settled_still_open", "settled"),
    "waiting_still_open": ("waiting_still_open", "waiting"),
}


@dataclass(frozen=True)
class _Line:
    id: str
    at: float
    label: Label

    @property
    def need(self) -> str:
        return "unsure" if self.label.get("unsure") else str(self.label["need"])

    @property
    def is_ask(self) -> bool:
        return self.need in ("digest", "alert")

    @property
    def matter(self) -> str:
        return str(self.label["matter"] or self.id)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    mistakes: list[tuple[Verdict, _Line]] = field(default_factory=list)

    def count(self, whole: str, part: str, *, holds: bool) -> bool:
        self.counts.update({whole: 1, part: holds})
        return holds


class _Marking:
    """Holds one replay against the labels, from the day of `since` on."""

    def __init__(self, days: LabelledDays, result: ReplayView, since: float) -> None:
        self._lines = {
            each.id: _Line(each.id, each.at or 0, days.labels[each.id])
            for each in days.notifications
            if each.id
        }
        self._since = since
        self._matters: dict[str, list[_Line]] = defaultdict(list)
        for line in self._lines.values():
            self._matters[line.matter].append(line)
        entries = [entry for digest in result.digests for part in digest.sections for entry in part.entries]
        flagged = {entry.id: entry.sources for entry in (*entries, *result.open) if entry.needs_you}
        self._flagged = list(flagged.values())
        self._popups = [
            *((datetime.fromisoformat(alert.at).timestamp(), alert.sources) for alert in result.alerts),
            *((self._lines[key].at, [key]) for key in result.shown),
        ]
        self._raised = _cited([*self._flagged, *(sources for _, sources in self._popups)])
        self._listed = self._raised | _cited(entry.sources for entry in entries)
        self._open = _cited(entry.sources for entry in result.open)
        self.tally = Tally()

    def mark(self) -> Tally:
        scored = (line for line in self._lines.values() if line.at >= self._since)
        self.tally.counts["days"] = len({line.at // DAY for line in scored})
        for lines in self._matters.values():
            if asks := [line for line in lines if line.is_ask and line.at >= self._since]:
                self._mark_urgency({line.id for line in lines}, asks)
                self._mark_matter(lines, asks)
        for sources in self._scored(self._flagged):
            self._mark_entry(sources)
        for sources in self._scored(sources for _, sources in self._popups):
            self._mark_popup(sources)
        return self.tally

    def _scored(self, things: Iterable[Sequence[str]]) -> Iterator[list[_Line]]:
        for keys in things:
            sources = [self._lines[key] for key in keys if key in self._lines]
            if any(line.at >= self._since for line in sources):
                yield sources

    def _mark_urgency(self, matter: set[str], asks: Sequence[_Line]) -> None:
        if urgent := [line for line in asks if line.need == "alert"]:
            delays = (at - line.at for at, keys in self._popups if matter & set(keys) for line in urgent)
            in_time = any(_IN_TIME[0] <= delay <= _IN_TIME[1] for delay in delays)
            if not self.tally.count("urgent", "urgent_shown", holds=in_time):
                self.tally.mistakes.append((Verdict.URGENT, urgent[0]))

    def _mark_matter(self, lines: Sequence[_Line], asks: Sequence[_Line]) -> None:
        tally, ids = self.tally, {line.id for line in lines}
        direct = [line for line in asks if line.label["direct"]]
        if any(line.label.get("settles") and line.at >= asks[-1].at for line in lines):
            tally.count("settled", "settled_still_open", holds=any(ask.id in self._open for ask in asks))
        elif not tally.count("matters", "raised", holds=bool(ids & self._raised)):
            tally.mistakes.append((Verdict.NEEDS_ME, asks[0]))
            tally.counts["direct_buried"] += bool(direct) and not ids & self._listed
        elif direct == asks and all(line.need == "digest" for line in asks):
            tally.count("waiting", "waiting_still_open", holds=bool(ids & self._open))

    def _mark_entry(self, sources: Sequence[_Line]) -> None:
        real = {line.matter for line in self._kin(sources) if line.is_ask}
        self.tally.counts["crowded"] += len(real) > 2
        is_moot = not real and any(line.need == "unsure" for line in sources)
        if not is_moot and not self.tally.count("flagged", "flagged_right", holds=bool(real)):
            self.tally.mistakes.append((Verdict.NOT_FOR_ME, sources[-1]))

    def _mark_popup(self, sources: Sequence[_Line]) -> None:
        if not any(line.need in ("alert", "unsure") or line.label.get("live") for line in self._kin(sources)):
            self.tally.counts["needless_alerts"] += 1
            self.tally.mistakes.append((Verdict.CAN_WAIT, sources[-1]))

    def _kin(self, sources: Sequence[_Line]) -> list[_Line]:
        return [line for source in sources for line in self._matters[source.matter]]


def _cited(things: Iterable[Collection[str]]) -> set[str]:
    return {key for sources in things for key in sources}


def _run(days: LabelledDays, config: Config, lessons: Sequence[Deed] = (), since: float = 0) -> Tally:
    result = replay([*days.notifications, *lessons], replace(config, names=(days.name,)), Mode.BATCH)
    return _Marking(days, result, since).mark()


def cold(days: LabelledDays, config: Config) -> Tally:
    return _run(days, config)


def taught(days: LabelledDays, config: Config) -> Tally:
    """The days after the first, whose mistakes the user corrected that evening."""
    midnight = ((days.notifications[0].at or 0) // DAY + 1) * DAY
    first = [line for line in days.notifications if (line.at or 0) < midnight]
    mistakes = sorted(cold(replace(days, notifications=first), config).mistakes, key=lambda each: each[1].at)
    evening = (first[-1].at or 0) + 10 * MINUTE
    lessons = [Deed(at=evening, do=verdict, item=line.id) for verdict, line in mistakes]
    return _run(days, config, lessons[:_CORRECTIONS_AN_EVENING], midnight)


def figures(tallies: Iterable[Tally]) -> dict[str, float]:
    counts = sum((tally.counts for tally in tallies), Counter())
    shares = {name: round(counts[part] / max(counts[whole], 1), 2) for name, (part, whole) in _SHARES.items()}
    return shares | {name: counts[name] for name in ("direct_buried", "crowded", "matters", "days")}


@click.command()
@click.argument("readers", nargs=-1)
def main(readers: tuple[str, ...]) -> None:
    """Score the days of READERS in fixtures/days; by default, of those who are held out."""
    config = ConfigFiles(None, None).load(names=[], allow_all=True)
    chosen = [days for days in labelled_days(*readers) if readers or days.held_out]
    for run in (cold, taught):
        click.echo(f"{run.__name__}: {json.dumps(figures(run(days, config) for days in chosen))}")


if __name__ == "__main__":
    main()
