"""Quiet that starts by itself, in the real daemon."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from tests.support.bus import eventually, wait_for
from tests.support.daemon import omadigest, omadigest_json, running_daemon, write_config
from tests.support.fake_servers import FakePlasma
from tests.support.in_process import services
from tests.support.popups import notify
from tests.support.servers import notify_send
from tests.support.sources import calendar, install_program

EVERY_DAY = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def meeting(uid, start, end, *lines):
    times = (f"{name}:{at:%Y%m%dT%H%M%SZ}" for name, at in (("DTSTART", start), ("DTEND", end)))
    return "\r\n".join(("BEGIN:VEVENT", f"UID:{uid}", f"SUMMARY:{uid}", *times, *lines, "END:VEVENT"))


def test_a_meeting_holds_popups_once_dunst_is_prepared_and_stays_ended_by_hand(dunst, bus, home):
    now = datetime.now(UTC).replace(microsecond=0)
    ago, end, later = (now + timedelta(minutes=each) for each in (-90, 30, 120))
    events = (
        meeting("review", ago, end),
        meeting("lunch", ago, later, "TRANSP:TRANSPARENT"),
        meeting("planning", later, later + timedelta(hours=1)),
    )
    (home / "work.ics").write_bytes(calendar(*events))
    source = '[sources.calendar]\nenabled = true\npaths = ["~/work.ics"]\n'
    write_config("settings.toml", f"schedule = []\n[quiet.auto]\nmeetings = true\n{source}")
    with running_daemon(bus, home) as daemon:
        status = wait_for(lambda: (view := daemon.call("Status"))["next_meeting"] and view)
        assert (status["mode"], "--prepare" in status["problems"][0]) == ("observe", True)
        omadigest_json("mode", "--prepare", "--yes")
        status = wait_for(lambda: (view := daemon.call("Status"))["holding"] and view)
        assert (datetime.fromisoformat(status["mode_until"]), status["problems"]) == (end, [])
        assert "because of a meeting" in omadigest("mode").stdout
        notify_send(bus, "Slack", "[acme] from Mira", "Can you review the budget?")
        daemon.wait_for_received(1)
        assert dunst.displayed() == 0

        daemon.call("SetMode", mode="observe")
        daemon.restart()
        assert wait_for(lambda: (view := daemon.call("Status"))["next_meeting"] and view)["mode"] == "observe"
        assert (
            datetime.fromisoformat(omadigest_json("mode", "focus", "--until-meeting")["mode_until"]) == later
        )


async def test_set_hours_take_effect_as_they_are_saved(bus, call):
    plasma = await FakePlasma().start()
    await call("SetSetting", key="quiet.auto.hours", value=[{"days": EVERY_DAY}])
    await eventually(lambda: plasma.quiet)
    assert (await call("Status"))["mode_reason"] == "your set hours"
    await call("SetSetting", key="quiet.auto.hours", value=[])
    await eventually(lambda: not plasma.quiet)


async def test_with_no_meeting_known_focus_until_one_is_refused(call):
    with pytest.raises(NotFoundError, match="No calendar is on"):
        await call("SetMode", mode="focus", until_meeting=True)
    assert (await call("Status"))["mode"] == "observe"


async def test_a_cause_that_cannot_be_seen_is_a_problem(bus):
    async with services("[quiet.auto]\nmeetings = true\ncalls = true\n") as call:
        problems = " ".join((await call("AutomaticQuiet"))["problems"])
        assert "no calendar is on" in problems
        assert "PipeWire is not running" in problems


async def test_a_copy_names_only_its_app_on_a_shared_screen(bus, home, connection, monkeypatch):
    def node(key, kind):
        info = {"state": "running", "props": {"media.class": kind}}
        return {"id": key, "type": "PipeWire:Interface:Node", "info": info}

    link = {"id": 3, "type": "PipeWire:Interface:Link", "info": {"output-node-id": 1, "input-node-id": 2}}
    dump = json.dumps([node(1, "Video/Source"), node(2, "Stream/Input/Video"), link], indent=2)
    (home / "dump").write_text(dump.replace("[\n", '[\n  {\n    "id": 9, not JSON\n  },\n', 1) + "\n")
    (home / "run/pipewire-0").touch()
    install_program(home, monkeypatch, "pw-dump", f"cat {home}/dump; exec sleep 600")
    monkeypatch.setattr(limits, "SHARING_DELAY", 0)
    plasma = await FakePlasma().start()
    async with services("schedule = []\n[quiet.auto]\nsharing = true\n") as call:

        async def is_holding():
            return (await call("Status"))["holding"]

        await eventually(is_holding)
        await notify(connection, "Signal", "Jo", "Incoming voice call")
        (copy,) = await eventually(lambda: plasma.shown)
        assert (copy.summary, copy.body) == ("Signal needs you now", "")


async def test_several_hours_and_a_switch_can_be_saved_in_any_order(call):
    hours = [{"days": ["sat"]}, {"mode": "focus", "days": ["sun"], "hours": "22-7"}]
    for key, value in (("hours", hours[:1]), ("calls", True), ("hours", hours), ("hours", hours[1:])):
        await call("SetSetting", key=f"quiet.auto.{key}", value=value)
    view = await call("AutomaticQuiet")
    assert (view["calls"], view["hours"]) == (True, ["Focus on Sundays from 22:00 to 07:00"])
