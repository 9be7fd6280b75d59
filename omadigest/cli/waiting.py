"""The list of what is waiting, and what was done with it, as text."""

from collections.abc import Iterator

from omadigest.api.entries import EntryList, EntryView
from omadigest.cli import render
from omadigest.cli.output import dim, local_time, plain, styled, wrapped
from omadigest.core.wording import one_line

_TITLES = {
    "now": "Now",
    "people": "People waiting",
    "todo": "To do",
    "older": "Older",
    "snoozed": "Snoozed",
    "handled": "Handled",
}
_SHORT_ID = 8


def _short_id(entry: EntryView) -> str:
    return entry.id.removeprefix("entry_")[:_SHORT_ID]


def listing(view: EntryList) -> Iterator[str]:
    """The entries come section by section, and are numbered as they come."""
    if all(entry.section in ("snoozed", "handled") for entry in view.entries):
        yield "Nothing needs you."
        yield from [""] if view.entries else []
    width, section = len(str(len(view.entries))) + 1, ""
    for number, entry in enumerate(view.entries, 1):
        if entry.section != section:
            yield from [""] if section else []
            section = entry.section
            yield styled(_TITLES[section], underline=True)
        notes = (*render.entry_notes(entry), _short_id(entry))
        label = render.entry_label(entry)
        yield from render.labelled(label, entry.headline, entry.detail, notes, f"{number:>{width}}")


def menu(view: EntryList) -> Iterator[str]:
    for entry in view.entries:
        notes = " · ".join(render.entry_notes(entry))
        yield f"{one_line(plain(entry.headline), 200)}  ({one_line(plain(notes), 200)})\t{entry.id}"


def changed(view: EntryList) -> Iterator[str]:
    """Names each entry, so that a wrong number is noticed."""
    for entry in view.entries:
        if entry.snoozed_until:
            what = f"Snoozed until {local_time(entry.snoozed_until)}"
        else:
            what = {"open": "Open again", "done": "Done"}.get(entry.state, "Not on the list")
        yield from wrapped(f"{what}: {one_line(entry.headline, 200)}", 0)


def closed(view: EntryList) -> Iterator[str]:
    yield from changed(view)
    yield dim("`omadigest undo` takes it back.") if view.entries else "There was nothing to close."
