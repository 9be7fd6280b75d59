"""Endless streams of distinct notifications, and sending them in bulk."""

import asyncio
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.wire import Variant
from omadigest.core.records.arrival import Notification
from tests.support.popups import notify

_FIXTURES = Path(__file__).parents[2] / "fixtures"
_DAYS = ("demo-day.jsonl", *(f"labelled/tuning-day-{number}.jsonl" for number in (1, 2, 3)))
_REFERENCE = re.compile(r"(?:(?<=[#!])|(?<=[A-Z]-)|(?<=/pull/)|(?<=/issues/))\d+")
_UNANSWERED = 500


@cache
def _days() -> list[Notification]:
    lines = [json.loads(line) for name in _DAYS for line in (_FIXTURES / name).read_text().splitlines()]
    return [
        Notification(
            app_name=line["app_name"],
            summary=line["summary"],
            body=line.get("body", ""),
            hints={
                key: value for key, value in line.get("hints", {}).items() if isinstance(value, str | int)
            },
        )
        for line in lines
    ]


def word(number: int) -> str:
    """Unlike a number, it cannot be taken for a code, a time or progress."""
    return "".join(("ba", "ko", "mi", "nu", "pe", "ra", "so", "ti", "vu", "ze")[int(d)] for d in str(number))


def workdays() -> Iterator[Notification]:
    """Four sample days in seven languages. Each round has its own tickets, and each body its own word."""
    for number, sample in enumerate(cycle(_days())):
        renumbered = rf"\g<0>{number // len(_days())}"
        yield Notification(
            app_name=sample.app_name,
            summary=_REFERENCE.sub(renumbered, sample.summary),
            body=f"{_REFERENCE.sub(renumbered, sample.body)} {word(number)}",
            hints=sample.hints,
        )


def distinct_titles() -> Iterator[Notification]:
    for number in count():
        yield Notification(app_name="syncer", summary=f"Copied {word(number)}.txt", body="To the archive")


def one_conversation() -> Iterator[Notification]:
    lines = ("Mira: @sam can you check {}?", "Bo: I moved {} to the wiki", "Ana: thanks, {} looks good")
    for number, line in enumerate(cycle(lines)):
        yield Notification(app_name="Slack", summary="[acme] in #platform", body=line.format(word(number)))


def all_failures() -> Iterator[Notification]:
    for number in count():
        yield Notification(app_name="ci", summary=f"Build {word(number)} failed", body="Exit status 1")


def many_meetings() -> Iterator[Notification]:
    for number in count():
        yield Notification(
            app_name="Calendar Reminders",
            summary=f"Planning {word(number)}",
            body=f"Event starts in {20 + number % 600} minutes",
            hints={"desktop-entry": "org.kde.kalendarac"},
        )


SHAPES: dict[str, Callable[[], Iterator[Notification]]] = {
    shape.__name__.replace("_", " "): shape
    for shape in (workdays, distinct_titles, one_conversation, all_failures, many_meetings)
}


def first(stream: Iterable[Notification], number: int) -> list[Notification]:
    return list(islice(stream, number))


async def send(connection: Connection, popup: Notification) -> None:
    hints = {
        key: Variant("i", value) if type(value) is int and key != "urgency" else value
        for key, value in popup.hints.items()
    }
    await notify(connection, popup.app_name, popup.summary, popup.body, hints=hints)


async def send_all(connection: Connection, popups: Iterable[Notification], per_second: float = 0) -> None:
    """With no pace, as fast as the bus and the server take them."""
    loop = asyncio.get_running_loop()
    start, room = loop.time(), asyncio.Semaphore(_UNANSWERED)
    async with asyncio.TaskGroup() as calls:
        for number, popup in enumerate(popups):
            if per_second:
                await asyncio.sleep(start + number / per_second - loop.time())
            await room.acquire()
            calls.create_task(send(connection, popup)).add_done_callback(lambda _: room.release())
