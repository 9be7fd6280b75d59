"""The copies of what passes through, in the real daemon."""

import asyncio

import pytest

from omadigest.adapters.bus.wire import Variant
from omadigest.core import limits
from tests.support.bus import eventually
from tests.support.fake_servers import FakeNewDunst, FakePlasma
from tests.support.in_process import services
from tests.support.popups import notify

BUTTONS = ["accept", "Accept", "reject", "Reject"]


@pytest.fixture
async def call(bus):
    async with services("schedule = []\n") as run:
        yield run


def copies(server):
    return [sent for sent in server.shown if sent.app == "OmaDigest"]


async def test_a_copy_without_working_buttons_says_how_to_answer(call, connection):
    plasma = await FakePlasma().start()
    await call("SetMode", mode="focus")
    await notify(connection, "Packet", "Incoming Transfer", "Pixel wants to share 2 files", actions=BUTTONS)
    (copy,) = await eventually(lambda: copies(plasma))
    assert copy.actions == []
    assert copy.body.endswith("2 files\nAnswer it in your desktop's list of notifications.")


async def test_a_burst_of_one_kind_crowds_out_no_other(call, connection):
    plasma = await FakePlasma().start()
    await call("SetMode", mode="focus")
    codes = [notify(connection, "Bank", "Sign in", f"Your code is {482000 + step}") for step in range(250)]
    await asyncio.gather(*codes, notify(connection, "Signal", "Jo", "Incoming voice call"))
    await eventually(lambda: any("482249" in sent.body for sent in copies(plasma)))
    await eventually(lambda: any("Jo" in sent.summary for sent in copies(plasma)))
    assert len({sent.id for sent in copies(plasma)}) == limits.COPIES_OF_A_KIND + 1


async def test_older_rules_still_hold_and_are_renewed_only_with_consent(call, connection, home):
    dunst = FakeNewDunst(home / "config")
    dunst.rules = dict.fromkeys(("omadigest-hold", "omadigest-calls", "omadigest-alerts"), False)
    await dunst.start()
    await call("SetMode", mode="focus")
    await notify(connection, "Clocks", "Alarm", hints={"category": Variant("s", "alarm.ringing")})
    await eventually(lambda: copies(dunst))
    await call("SetMode", mode="focus", consent=True)
    assert dunst.rules["omadigest-alarms"]
