"""Where one server differs from the rest."""

import asyncio
import shutil

import pytest

from omadigest.adapters.bus.notifier import Notifier, Popup
from omadigest.adapters.bus.wire import Variant
from omadigest.adapters.desktops.detection import detect
from omadigest.adapters.desktops.server import Wishes
from omadigest.core import limits
from omadigest.core.settings.quiet import QuietSettings
from tests.support.bus import eventually
from tests.support.fake_servers import (
    FakeLxqt,
    FakeNewDunst,
    FakeNewMako,
    FakeNewSwaync,
    FakePlasma,
    FakeQuickshell,
)
from tests.support.in_process import services
from tests.support.keeping import hold, keeping
from tests.support.popups import FakeServer, notify


@pytest.mark.parametrize(("version", "is_closed"), [("5.27.5", True), ("6.2.90", True), ("6.10.0", False)])
async def test_a_plasma_that_would_flood_has_what_it_held_closed_first(connection, home, version, is_closed):
    plasma = await FakePlasma().start()
    plasma.information = ("Plasma", "KDE", version, "1.2")
    closed_in_time = []
    await notify(connection, "Slack", "Before")
    async with keeping(home) as keeper:
        await hold(keeper)
        held = [await notify(connection, "Slack", f"Message {number}") for number in range(250)]
        await notify(connection, "batsignal", "Battery low", hints={"urgency": 2})
        plasma.on_un_inhibit = lambda _cookie: closed_in_time.extend(plasma.closed) or plasma.set_dnd(False)
    assert closed_in_time == (held if is_closed else [])


@pytest.mark.parametrize(
    ("urgency", "summary", "shown", "closed"),
    [
        (Variant("y", 2), "Flash sale", ["Chromium"], [2]),
        (Variant("y", 2), "Incoming call", ["Chromium"], []),
        (Variant("u", 2), "Flash sale", [], []),
        (Variant("u", 2), "Incoming call", ["OmaDigest"], []),
    ],
)
async def test_a_sites_sticky_popup_is_only_seen_if_it_passes(connection, urgency, summary, shown, closed):
    swaync = await FakeNewSwaync().start()
    async with services() as call:
        await call("SetMode", mode="focus")
        await notify(connection, "batsignal", "Battery low", hints={"urgency": 2})
        await notify(connection, "Chromium", summary, "discord.com\n\nMira", hints={"urgency": urgency})
        await notify(connection, "Thunderbird", "Acme sign-in", "Your verification code is 482913")
        await eventually(lambda: "482913" in swaync.shown[-1].body and swaync.closed == closed)
        await asyncio.sleep(2 * limits.CLEARING_PAUSE)
        assert ([popup.app for popup in swaync.shown[1:-1]], swaync.closed) == (shown, closed)


@pytest.mark.parametrize(
    ("name", "caveat"),
    [
        ("Plasma", "mutes notification sounds"),
        ("Plasma", "share or mirror the screen"),
        ("Xfce Notify Daemon", "draws its own popups"),
        ("gnome-shell", "sticky popups"),
        ("cinnamon", "lifts it for a moment"),
    ],
)
async def test_what_a_server_leaves_no_way_to_prevent_is_said(connection, name, caveat):
    (await FakeServer().start()).information = (name, "", "1", "1.2")
    assert caveat in " ".join((await detect(connection)).caveats)


@pytest.mark.parametrize(("vendor", "holds"), [("MATE", True), ("GNOME", False)])
async def test_mate_is_told_from_its_namesake(connection, vendor, holds):
    (await FakeServer().start()).information = ("Notification Daemon", vendor, "1", "1.1")
    assert (await detect(connection)).can.hold is holds


async def test_reloading_dunst_keeps_the_users_pause(bus, home):
    dunst = await FakeNewDunst(home / "config").start()
    dunst.level = 60
    async with keeping(home) as keeper:
        await hold(keeper)
        assert (dunst.level, keeper.silenced) == (60, True)


@pytest.mark.parametrize(
    ("level", "settings", "is_silence"), [(30, {}, False), (31, {}, True), (10, {"dunst_dnd_level": 1}, True)]
)
async def test_a_pause_that_still_shows_popups_is_no_silence(connection, home, level, settings, is_silence):
    (await FakeNewDunst(home / "config").start()).level = level
    wishes = Wishes(dunst_dnd_level=QuietSettings(**settings).dunst_dnd_level)
    assert await (await detect(connection)).dnd(wishes) is is_silence


async def test_on_omarchy_an_alert_is_critical_so_that_it_stays_and_nothing_clears(
    connection, home, monkeypatch
):
    shell = await FakeQuickshell("omarchy-shell", home, monkeypatch).start()
    server = await detect(connection)
    for seconds, holding in [(0, False), (0, True), (30, True)]:
        await server.show(Notifier(connection), Popup(title="Hi", body="", seconds=seconds), holding=holding)
    assert [popup.hints["urgency"] for popup in shell.shown] == [2, 2, 1]
    assert not server.can.clear


@pytest.mark.parametrize("is_allowed", [True, False])
async def test_our_mako_lines_return_after_an_omarchy_theme_change_if_allowed(bus, home, is_allowed):
    theme, config = home / "config/omarchy/current/theme", home / "config/mako/config"

    def set_theme(text):
        shutil.rmtree(theme, ignore_errors=True)
        theme.mkdir(parents=True)
        (theme / "mako.ini").write_text(text)

    set_theme("font=serif\n")
    config.parent.mkdir()
    config.symlink_to(theme / "mako.ini")
    mako = await FakeNewMako().start()
    async with keeping(home) as keeper:
        if is_allowed:
            await hold(keeper)
        set_theme("font=mono\n")
        await keeper.refresh()
        assert (keeper.problem, mako.quiet) == ("", is_allowed)
    assert config.read_text().startswith("font=mono\n")
    assert ("[mode=omadigest]" in config.read_text()) is is_allowed


async def test_lxqts_switch_is_lifted_for_our_popup_without_ending_the_mode(connection, home, monkeypatch):
    monkeypatch.setattr("omadigest.adapters.desktops.lxqt._FOLLOWS_IN", 0.05)
    lxqt = await FakeLxqt(home / "config").start()
    async with keeping(home) as keeper:
        await hold(keeper)
        held = await notify(connection, "Slack", "Held")
        await keeper.server.show(Notifier(connection), Popup(title="Ours", body=""), holding=True)
        await notify(connection, "Slack", "Held too")
        await keeper.refresh()
        assert ([popup.summary for popup in lxqt.shown], lxqt.closed) == (["Ours"], [held])
        assert (keeper.holding, keeper.revocations) == (True, [])
    assert not lxqt.quiet
    assert "blackList=Spotify, 100%\n" in lxqt.file.read_text()


async def test_the_users_own_switch_on_lxqt_is_watched_and_never_lifted(connection, home, monkeypatch):
    monkeypatch.setattr("omadigest.adapters.desktops.lxqt._FOLLOWS_IN", 0)
    lxqt = await FakeLxqt(home / "config").start()
    async with keeping(home) as keeper:
        lxqt.file.write_text("[General]\ndoNotDisturb=true\n")
        await eventually(lambda: keeper.silenced)
        await hold(keeper)
        await keeper.server.show(Notifier(connection), Popup(title="Ours", body=""), holding=False)
    assert (lxqt.shown, lxqt.quiet) == ([], True)
