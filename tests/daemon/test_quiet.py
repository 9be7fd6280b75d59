"""Alerts, pass-through, clearing and the listener, in the real daemon."""

import os
import signal

import pytest

from omadigest.adapters.bus.wire import Variant
from omadigest.adapters.desktops.process import server_process
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core import limits
from tests.support.bus import eventually
from tests.support.daemon import omadigest_json
from tests.support.fake_servers import FakeNewDunst, FakeNewMako, FakePlasma
from tests.support.in_process import services
from tests.support.popups import FakeServer, RefusedError, notify, send

SETTINGS = 'schedule = []\n[quiet]\nalways_people = ["Mira"]\nclear_distractions = true\n'


@pytest.fixture
async def plasma(bus):
    return await FakePlasma().start()


@pytest.fixture
async def call(bus):
    async with services(SETTINGS) as run:
        yield run


async def status(call, field):
    return (await call("Status"))[field]


async def test_an_alert_breaks_through_and_snooze_works(plasma, call, connection):
    await call("SetMode", mode="focus")
    hints = {"desktop-entry": "org.kde.kalendarac"}
    await notify(connection, "Calendar Reminders", "Design review", "Event starts in 5 minutes", hints=hints)
    (alert,) = await eventually(lambda: plasma.shown)
    assert (alert.app, alert.actions[3::2]) == ("OmaDigest", ["Go", "Snooze", "Can wait"])
    assert await eventually(lambda: status(call, "needs_you")) == 1
    plasma.signal("ActionInvoked", "us", alert.id, "snooze")

    async def snoozed():
        return [watch["kind"] for watch in (await call("Watches"))["watches"]] == ["snooze"]

    await eventually(snoozed)


async def test_live_interactions_pass_through_as_plain_copies(plasma, call, connection):
    await call("SetMode", mode="focus")
    await notify(connection, "Signal", "Jo", "lunch?")
    await notify(connection, "Signal", "Mira", "<b>now</b> &amp; a < b")
    await notify(connection, "Signal", "Jo", "Incoming voice call")
    await notify(connection, "Claude Code", "Claude Code", "Claude needs your permission to use Bash")
    for level in (40, 45):
        await notify(connection, "volume", f"Volume {level}%", hints={"value": Variant("i", level)})
    await eventually(lambda: len(plasma.shown) == 5)
    listed, ringing, agent, *levels = plasma.shown
    assert (listed.summary, listed.body) == ("Signal: Mira", "now &amp; a &lt; b")
    assert (ringing.summary, agent.summary) == ("Signal: Jo", "Claude Code")
    assert [(sent.id, sent.hints["value"]) for sent in levels] == [(levels[0].id, 40), (levels[0].id, 45)]
    assert all(sent.hints["transient"] for sent in plasma.shown)


async def test_updates_of_one_popup_share_one_copy(plasma, call, connection):
    await call("SetMode", mode="focus")
    for state in ("Incoming voice call", "Incoming video call"):
        await notify(connection, "Signal", "Jo", state, replaces=77)
    await eventually(lambda: len(plasma.shown) == 2)
    assert plasma.shown[0].id == plasma.shown[1].id


def refuse():
    raise RefusedError("org.freedesktop.DBus.Error.Failed")


@pytest.mark.parametrize("listing", [refuse, lambda: ("aa{sv}", [{}])], ids=["refused", "other layout"])
async def test_a_server_that_cannot_list_its_popups_swallows_no_call_and_is_released(
    call, connection, listing
):
    mako = await FakeNewMako().start()
    await call("SetMode", mode="focus", consent=True)
    mako.on_list_notifications = listing
    for caller in ("Jo", "Teo"):
        await notify(connection, "Signal", caller, "Incoming voice call", actions=["answer", "Answer"])
    await eventually(lambda: [sent.app for sent in mako.shown].count("OmaDigest") == 2)
    await call("SetMode", mode="observe")
    assert not mako.quiet


async def test_a_code_shows_after_dunst_was_unpaused_without_a_word(dunst, call, connection, monkeypatch):
    monkeypatch.setattr(limits, "DND_FRESH", 0)
    await call("SetMode", mode="focus", consent=True)
    dunst.ctl("set-paused", "true")
    await eventually(lambda: status(call, "user_dnd"))
    os.kill((await server_process(connection, "dunst")).pid, signal.SIGUSR2)
    await eventually(lambda: dunst.ctl("is-paused") == "false")
    await notify(connection, "Bank", "Sign in", "Your code is 482913")
    await eventually(dunst.displayed, limits.DND_RECHECK / 2)
    assert await status(call, "user_dnd") is False


async def test_a_mode_that_lacks_its_rules_says_so(call, home):
    await call("SetMode", mode="focus")
    await FakeNewDunst(home / "config").start()
    assert "lacks OmaDigest's rules" in (await call("Desktop"))["notes"][0]


async def test_a_copy_says_nothing_while_the_screen_is_shared(plasma, call, connection):
    await call("SetSetting", key="private_alerts", value=True)
    await call("SetMode", mode="focus")
    await notify(connection, "Signal", "Mira", "between us")
    (copy,) = await eventually(lambda: plasma.shown)
    assert (copy.summary, copy.body) == ("Signal needs you now", "")


async def test_a_timed_focus_ends_by_itself_with_a_visible_digest(plasma, call, connection):
    await call("SetMode", mode="focus", minutes=0.01)
    await notify(connection, "Slack", "[acme] from Jo", "can you review the plan?")
    (news,) = await eventually(lambda: plasma.shown)
    assert (plasma.quiet, news.hints["urgency"]) == (False, 1)
    assert "Jo" in news.body


async def test_a_listener_that_is_cut_off_ends_the_mode_and_says_so(plasma, call, connection, monkeypatch):
    await call("SetMode", mode="batch")
    monkeypatch.setattr(limits, "LISTENER_RETRY", 0.2)
    with monkeypatch.context() as broken:
        broken.setattr("omadigest.adapters.bus.frames.FrameReader.frame", _end_of_file)
        await notify(connection, "Slack", "[acme] from Jo", "hi")
        await eventually(lambda: any("stopped hearing" in sent.body for sent in plasma.shown))
        assert (await status(call, "mode"), await status(call, "listening"), plasma.quiet) == (
            "observe",
            False,
            False,
        )
        with pytest.raises(OmaDigestError, match="not hearing"):
            await call("SetMode", mode="focus")
    await eventually(lambda: status(call, "listening"))


async def _end_of_file(_reader):
    raise EOFError


async def test_an_unknown_server_gets_a_plain_statement(call):
    await FakeServer().start()
    (note,) = (await call("SetMode", mode="focus"))["notes"]
    assert "cannot hold popups here" in note
    assert (await status(call, "holding"), await status(call, "problems")) == (False, [note])


@pytest.mark.parametrize(("mode", "minutes"), [("batch", 5), ("focus", 0), ("focus", 1e12), ("loud", None)])
async def test_a_bad_request_holds_nothing(plasma, call, mode, minutes):
    with pytest.raises(BadInputError):
        await call("SetMode", mode=mode, minutes=minutes)
    assert not plasma.quiet


async def test_focus_declines_a_nag_where_the_server_can(plasma, call, connection):
    await call("Sweep")
    actions = ["rate", "Rate now", "no", "No thanks"]
    nag = await notify(connection, "PhotoFix", "Enjoying PhotoFix?", "Rate us in the store!", actions=actions)
    await call("SetMode", mode="focus")
    assert await eventually(lambda: plasma.closed) == [nag]
    assert plasma.pressed == [(nag, "no")]


async def test_a_nag_whose_button_fails_is_closed_all_the_same(plasma, call, connection):
    await call("Sweep")
    plasma.on_invoke_action = lambda *_: refuse()
    actions = ["no", "No thanks"]
    await notify(connection, "PhotoFix", "Enjoying PhotoFix?", "Rate us in the store!", actions=actions)
    assert await call("Sweep") == {"cleared": 1}


def test_sweep_closes_three_distractions_a_pass_on_dunst(dunst, daemon, bus):
    with pytest.raises(OmaDigestError, match="is off"):
        daemon.call("Sweep")
    daemon.call("SetSetting", key="quiet.clear_distractions", value=True)
    assert daemon.call("Sweep") == {"cleared": 0}
    send(bus, "Slack", "[acme] from Mira", "can you review the plan?")
    for number in range(4):
        send(bus, f"Shop {number}", "Flash sale", "50% off everything, today only. Shop now!")
    assert (omadigest_json("sweep"), daemon.call("Sweep")) == ({"cleared": 3}, {"cleared": 1})
    assert dunst.displayed() == 1
    assert [event["kind"] for event in daemon.call("Timeline")["events"]].count("cleared") == 4
