"""Digests, entries and items as text."""

from collections.abc import Iterator, Sequence

from omadigest.api.digests import DigestView, RequestedDigest, RestView, SectionView
from omadigest.api.entries import EntryView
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
_NEEDS = {"alert": "Cannot wait", "digest": "Needs you", "none": "Does not need you"}
_LABEL_WIDTH = 10
_INDENT = 2 + _LABEL_WIDTH + 2


def labelled(
    label: str | None, headline: str, detail: str, notes: Sequence[object], number: str = ""
) -> Iterator[str]:
    """A block: the label in the margin, then the headline, the detail and a line of notes."""
    margin = f"{number}  " + styled((label or "").ljust(_LABEL_WIDTH), fg=_COLOURS.get(label or "")) + "  "
    indent = _INDENT + len(number)
    lines = [
        *map(bold, wrapped(headline, indent)),
        *wrapped(detail, indent),
        *map(dim, wrapped(" · ".join(str(note) for note in notes if note), indent)),
    ]
    for place, line in enumerate(lines):
        yield (" " * indent if place else margin) + line


def entry_notes(view: EntryView) -> list[str]:
    notes = (
        ", ".join(view.apps),
        view.count > 1 and counted(view.count, "notification"),
        local_time(view.at),
        view.due and f"due {local_time(view.due)}",
        view.opened and view.state == "open" and "opened",
        view.snoozed_until and f"snoozed until {local_time(view.snoozed_until)}",
        view.closed_because,
        view.by_model and "written by a model",
    )
    return [note for note in notes if note]


def entry_label(view: EntryView) -> str:
    """ "Update" is only what is left when no other intent fits, and would read as nothing to do."""
    return "request" if view.needs_you and view.intent == "update" else view.intent


def entry(view: EntryView) -> Iterator[str]:
    return labelled(entry_label(view), view.headline, view.detail, (*entry_notes(view), view.id))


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
        if item.intent:
            verdict = ": ".join(filter(None, (_NEEDS[item.need], "; ".join(item.because))))
            yield from (" " * _INDENT + line for line in wrapped(verdict, _INDENT))


def replay(view: ReplayView) -> Iterator[str]:
    for each in view.digests:
        yield from digest(each)
        yield ""
    if view.alerts:
        yield bold("Alerts")
        yield from (f"  {dim(local_time(alert.at))}  {plain(alert.title)}" for alert in view.alerts)
        yield ""
    yield bold("Open after the last line" if view.open else "Nothing is open after the last line")
    yield from (line for each in view.open for line in entry(each))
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
