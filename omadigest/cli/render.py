"""Digests, entries and items as text."""

from collections.abc import Iterator, Sequence

from omadigest.api.digests import DigestView, RequestedDigest, RestView, SectionView
from omadigest.api.entries import EntryList, EntryView
from omadigest.api.items import ItemList
from omadigest.api.memory import EventView
from omadigest.api.replay import ReplayView
from omadigest.api.rules import ExampleView
from omadigest.cli.output import bold, dim, local_time, plain, styled, table, wrapped
from omadigest.cli.questions import questions
from omadigest.core.wording import counted, one_line

_COLOURS = {
    "failure": "red",
    "deadline": "yellow",
    "meeting": "magenta",
    "review": "blue",
    "request": "cyan",
    "assignment": "cyan",
    "mention": "cyan",
    "completion": "green",
}
_LABEL_WIDTH = 10
_INDENT = 2 + _LABEL_WIDTH + 2


def labelled(label: str | None, headline: str, detail: str, notes: Sequence[object]) -> Iterator[str]:
    """A block: the label in the margin, then the headline, the detail and a line of notes."""
    margin = "  " + styled((label or "").ljust(_LABEL_WIDTH), fg=_COLOURS.get(label or "")) + "  "
    lines = [
        *map(bold, wrapped(headline, _INDENT)),
        *wrapped(detail, _INDENT),
        *map(dim, wrapped(" · ".join(str(note) for note in notes if note), _INDENT)),
    ]
    for number, line in enumerate(lines):
        yield (" " * _INDENT if number else margin) + line


def entry(view: EntryView) -> Iterator[str]:
    notes = (
        ", ".join(view.apps),
        view.count > 1 and counted(view.count, "notification"),
        local_time(view.at),
        view.state not in ("open", "noted") and view.state,
        view.snoozed_until and f"snoozed until {local_time(view.snoozed_until)}",
        view.by_model and "written by a model",
        view.id,
    )
    return labelled(view.intent, view.headline, view.detail, notes)


def entries(view: EntryList) -> Iterator[str]:
    if not view.entries:
        yield "Nothing needs you."
    for each in view.entries:
        yield from entry(each)


def digest(view: DigestView) -> Iterator[str]:
    yield bold(view.title) + dim("".join(f" · {note}" for note in (local_time(view.at), view.id) if note))
    still_open, not_read = (view.still_open, view.not_read) if isinstance(view, RequestedDigest) else ([], [])
    for note in not_read:
        yield from (styled(line, fg="yellow") for line in wrapped(note, 0))
    for section in (*view.sections, SectionView(title="Still open", entries=still_open)):
        if section.entries:
            yield ""
            yield styled(section.title, underline=True)
            yield from (line for each in section.entries for line in entry(each))
    if view.rest:
        yield ""
        yield styled("Rest", underline=True)
        counts = " · ".join(map(_rest, view.rest))
        yield from (f"  {line}".replace("\xa0", " ") for line in wrapped(counts, 2))
    yield from questions(view.questions)


def _rest(row: RestView) -> str:
    dropped = f" ({row.dropped:,} no longer kept)" if row.dropped else ""
    return f"{row.app_label} {row.count:,}{dropped}".replace(" ", "\xa0")


def items(view: ItemList) -> Iterator[str]:
    if not view.items:
        yield "No items."
    for item in view.items:
        notes = (
            item.app,
            local_time(item.at),
            item.privacy,
            item.urgency != "normal" and item.urgency,
            item.promo and "promotion",
            item.repeats > 1 and f"{item.repeats:,} times",
            item.event_at and f"event {local_time(item.event_at)}",
            *item.entities,
            item.group,
            item.id,
        )
        label = item.intent or ("noise" if item.noise else "counted")
        yield from labelled(
            label, one_line(item.title, 200) or item.app_label, one_line(item.body, 300), notes
        )


def replay(view: ReplayView) -> Iterator[str]:
    for each in view.digests:
        yield from digest(each)
        yield ""
    if view.alerts:
        yield bold("Alerts")
        yield from (f"  {dim(local_time(alert.at))}  {plain(alert.title)}" for alert in view.alerts)
        yield ""
    yield bold("Metrics")
    yield from (
        f"  {line}" for line in table([(name.replace("_", " "), n) for name, n in vars(view.metrics).items()])
    )


def event(view: EventView) -> Iterator[str]:
    is_evidence = view.kind == "evidence"
    notes = (
        ", ".join(view.apps),
        is_evidence and view.count > 1 and counted(view.count, "notification"),
        local_time(view.at),
        view.thread if view.thread_size > 1 else view.digest,
    )
    label = (view.intent if is_evidence else view.outcome) or view.kind
    headline, detail = view.subject, view.summary
    if headline in detail and "\n" not in detail and view.kind != "digest":
        headline, detail = detail, ""
    return labelled(label.replace("watch-", ""), headline, detail, notes)


def example_lines(examples: list[ExampleView]) -> Iterator[str]:
    for example in examples:
        yield from (f"  {line}" for line in wrapped(f"{example.app_label}: {example.title}", 2))
