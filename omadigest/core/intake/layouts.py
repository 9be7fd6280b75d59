"""How an app arranges sender, conversation and message in a title and a body."""

import re
from collections.abc import Iterable
from dataclasses import field

from omadigest.core.intake import shapes
from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import AppKind, Intent

_ADDRESS = re.compile(r"<([^<>\s]+)>$")
_SENTENCE = re.compile(r"[!?=\"`，。：]|(?:\S+ ){5}")


@record
class Layout:
    """It applies if the title has one of its shapes, and the body too."""

    title: tuple[str, ...] = ("{heading}",)
    body: tuple[str, ...] = ("{message}",)
    when: tuple[str, ...] = ()
    """Further shapes, one of which the body must have. They take nothing from it."""
    first_line: tuple[str, ...] = ()
    """The same for the body's first line, in lower case."""
    bold: bool = False
    """It applies only if the body's first line was bold."""
    kind: AppKind | None = None
    """Read it as this kind, such as a reminder from a mail site. Privacy and authority do not change."""
    intent: Intent | None = None
    noise: bool = False
    cut_at: int = 0
    """The app cuts a message at this length without saying so."""
    identifies: bool = False
    """Only this app writes so, which tells it from the terminal or relay that it shares a name with."""


@record
class Parts:
    layout: Layout
    author: str = field(default="", repr=False)
    place: str = field(default="", repr=False)
    workspace: str = field(default="", repr=False)
    thread: str = field(default="", repr=False)
    heading: str = field(default="", repr=False)
    message: str = field(default="", repr=False)


PLAIN = Layout()


def take_apart(layouts: Iterable[Layout], title: str, body: str, *, bold: bool = False) -> Parts | None:
    """The parts according to the first layout that applies."""
    for layout in layouts:
        if layout.bold and not bold:
            continue
        if layout.first_line and _first_match(layout.first_line, body.partition("\n")[0].lower()) is None:
            continue
        above = _first_match(layout.title, title)
        if above is None or (layout.when and _first_match(layout.when, body) is None):
            continue
        below = _first_match(layout.body, body)
        if below is None or _took_a_sentence_for_a_name(layout, below):
            continue
        found = above | below
        message = found.get("message", "")
        return Parts(
            layout=layout,
            author=_person(found.get("author", "")),
            place=found.get("channel") or found.get("place", ""),
            workspace=found.get("workspace", ""),
            thread=found.get("thread", ""),
            heading=found.get("heading", ""),
            message=f"{message}…" if message and len(message) == layout.cut_at else message,
        )
    return None


def _first_match(candidates: tuple[str, ...], text: str) -> dict[str, str] | None:
    for shape in candidates:
        if (found := shapes.match(shape, text)) is not None:
            return found
    return None


def _took_a_sentence_for_a_name(layout: Layout, found: dict[str, str]) -> bool:
    """`Name: text` is also the shape of any sentence with a colon."""
    leads = layout.body[0].startswith("{author}:")
    return leads and _SENTENCE.search(found.get("author", "")) is not None


def _person(author: str) -> str:
    """`"Mira" <mira@example.com>` is Mira."""
    address = _ADDRESS.search(author)
    if address is None:
        return author
    return author[: address.start()].strip(' "') or address[1]
