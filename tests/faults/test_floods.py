"""Too many notifications, too large ones, and too many clients."""

import asyncio
import signal
import time
from contextlib import ExitStack, closing, suppress
from itertools import cycle, repeat

import pytest

from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.connection import CallError, Connection
from omadigest.adapters.bus.popups import Arrived, FollowedPopup
from omadigest.adapters.bus.wire import Variant
from omadigest.core import limits
from omadigest.core.records.arrival import Notification
from omadigest.daemon.services.backlog import Backlog
from tests.support import traffic, usage
from tests.support.background import send, sending
from tests.support.bus import wait_for
from tests.support.daemon import omadigest
from tests.support.popups import notify
from tests.support.world import entries_of

QUESTION = Notification(app_name="Slack", summary="[acme] from Mira", body="can you approve my form?")


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_flood_is_heard_whole_blocks_nobody_and_evicts_only_itself(server, daemon):
    send([QUESTION])
    counts = set()

    def has_all():
        time.sleep(0.1)
        counts.add(daemon.call("Status")["received"])
        return max(counts) == limits.ITEMS + 1

    with sending(traffic.first(traffic.distinct_titles(), limits.ITEMS)):
        wait_for(has_all, 300)
    assert {count * 5 // limits.ITEMS for count in counts} >= {0, 1, 2, 3, 4}, "no answer in one fifth"

    daemon.restart()
    digest = daemon.call("Digest")
    [entry] = [*entries_of(digest), *digest["still_open"]]
    assert entry["headline"] == "Mira: can you approve my form?"
    assert daemon.call("Items", app="slack")["total"] == 1
    assert [(row["count"], row["dropped"]) for row in digest["rest"]] == [(limits.ITEMS, 1)]


def letter(number, app="mailer"):
    body = f"Letter {number}. " + "The garden is doing well, and the benches have been painted. " * 129
    return Notification(app_name=app, summary=f"Letter {number}", body=body)


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_critical_popup_goes_ahead_of_a_backlog_and_the_status_tells_of_it(dunst, daemon):
    daemon.call("SetMode", mode="focus", consent=True)
    critical = Notification(app_name="backup", summary="Backup failed", hints={"urgency": 2})
    daemon.process.send_signal(signal.SIGSTOP)
    send([*map(letter, range(1_000)), critical])
    daemon.process.send_signal(signal.SIGCONT)
    wait_for(dunst.displayed, 300)
    status = daemon.call("Status")
    assert status["received"] < 200
    assert status["received"] + status["backlog"] == 1_001
    assert "backlog of" in omadigest("status").stdout
    daemon.kill()  # It would read on before it stops.


async def taken_from_a_backlog(*popups):
    backlog = Backlog()
    for popup in popups:
        await backlog.put(Arrived(FollowedPopup("", has_default=False), popup))
    return [backlog.take().notification for _ in range(len(backlog))]


async def test_a_short_backlog_keeps_its_order():
    urgent = Notification(app_name="a", summary="Down", hints={"urgency": 2})
    popups = [*(letter(number, "aab"[number % 3]) for number in range(30)), urgent]
    assert await taken_from_a_backlog(*popups) == popups


async def test_in_a_long_backlog_quiet_apps_go_first_and_a_failure_stays_behind_its_success():
    letters = list(map(letter, range(200)))
    passed = Notification(app_name="mailer", summary="Sync finished")
    failed = Notification(app_name="mailer", summary="Sync failed", hints={"urgency": 2})
    call = Notification(app_name="Signal", summary="Jo", body="Incoming voice call")
    taken = await taken_from_a_backlog(*letters, passed, call, failed)
    assert [popup for popup in taken[:11] if popup not in letters] == [passed, failed, call]
    assert sorted(taken.index(popup) for popup in letters) == [*range(8), *range(11, 203)]


@pytest.mark.parametrize("copies", [100, pytest.param(5_000, marks=pytest.mark.slow)])
def test_copies_of_one_popup_are_one_entry_with_a_count(server, daemon, copies):
    send(repeat(QUESTION, copies))
    wait_for(lambda: daemon.call("Status")["received"] == copies, 150)
    [entry] = daemon.call("Open")["entries"]
    assert (entry["count"], len(entry["sources"])) == (copies, 1)


def image(size):
    return {"image-data": Variant("(iiibiiay)", [256, size // 1024, 1024, True, 8, 4, bytes(size)])}


async def send_unanswered(popups):
    """To no server: the bus shows a monitor the call all the same, and nothing has to unpack the images."""
    with closing(await Connection.open()) as sender:
        for summary, body, hints in popups:
            with suppress(CallError):
                await notify(sender, "viewer", summary, body, hints=hints)


def test_huge_and_ill_typed_popups_are_read_in_little_memory(daemon):
    wrong = [
        Variant("as", ["2"]),
        Variant("d", float("inf")),
        Variant("ay", b"\xff"),
        Variant("t", 2**64 - 1),
    ]
    names = ("urgency", "desktop-entry", "category", "value", "transient", "x-kde-origin-name", "image-data")
    popups = [
        *((f"Picture {number}", "", image(limits.MIB)) for number in range(200)),
        ("Poster", "", image(60 * limits.MIB)),
        ("Essay", "<b>word</b> " * (10_000_000 // 12), {}),
        *((f"Odd {number}", "", dict.fromkeys(names, value)) for number, value in enumerate(wrong)),
    ]
    before = usage.megabytes(daemon.process.pid, peak=True)
    asyncio.run(send_unanswered(popups))
    daemon.wait_for_received(len(popups))
    assert usage.megabytes(daemon.process.pid, peak=True) < before + 8

    items = {item["title"]: item for item in daemon.call("Items")["items"]}
    assert items.keys() >= {"Picture 199", "Poster", "Essay", "Odd 0"}
    assert len(items["Essay"]["body"]) <= limits.BODY_LENGTH
    assert items["Essay"]["body"].endswith("…")
    assert (items["Odd 0"]["app"], items["Odd 0"]["urgency"]) == ("viewer", "normal")


def test_two_thousand_calls_at_once_are_all_answered(server, daemon):
    send(traffic.first(traffic.all_failures(), 15))
    daemon.wait_for_received(15)
    methods = ["Status", "Open", "Timeline", "Digest"] * 500

    async def call_all():
        with ExitStack() as stack:
            clients = [stack.enter_context(closing(await Client.open())) for _ in range(10)]
            calls = (client.call(method) for client, method in zip(cycle(clients), methods))
            return await asyncio.gather(*calls)

    answers = asyncio.run(call_all())
    assert all(status["listening"] for status in answers[::4])
    cited = [
        source for digest in answers[3::4] for entry in entries_of(digest) for source in entry["sources"]
    ]
    assert len(cited) == len(set(cited)) == 15
