"""Holding popups on the servers and versions that cannot run here."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from omadigest.adapters.bus.connection import BUS, TIMEOUT, CallError, Connection
from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.desktops.holds import Holds
from omadigest.adapters.desktops.keeper import Keeper
from omadigest.adapters.desktops.restore import restore_popups
from omadigest.adapters.desktops.server import Wishes
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from tests.support.bus import eventually
from tests.support.fake_servers import (
    SHELL_COMMANDS,
    FakeNewDunst,
    FakeNewMako,
    FakeNewSwaync,
    FakePlasma,
    FakeQuickshell,
)
from tests.support.popups import FakeServer


@asynccontextmanager
async def keeping(home):
    connection, revoked = await Connection.open(), []
    keeper = Keeper(connection, home / "quiet", changed=lambda: None, revoked=lambda: revoked.append(True))
    keeper.revocations = revoked
    await keeper.start()
    following = asyncio.create_task(keeper.follow())
    try:
        yield keeper
    finally:
        await keeper.stop()
        following.cancel()
        connection.close()


async def hold(keeper, wanted=True):
    if change := await keeper.server.needed_change():
        await keeper.apply(keeper.server, change)
    keeper.wanted = wanted
    await keeper.refresh()


@pytest.fixture
async def server(request, bus, home, monkeypatch):
    if request.param in SHELL_COMMANDS:
        return await FakeQuickshell(request.param, home, monkeypatch).start()
    kinds = {"plasma": FakePlasma, "mako": FakeNewMako, "swaync": FakeNewSwaync}
    return await (kinds[request.param]() if request.param in kinds else FakeNewDunst(home / "config")).start()


def on(*names):
    return pytest.mark.parametrize("server", names, indirect=True)


@on("plasma", "dunst", "mako", "swaync", *SHELL_COMMANDS)
async def test_a_hold_is_noted_and_ends_on_request_and_on_exit(server, home):
    async with keeping(home) as keeper:
        for wanted in (True, False, True):
            await hold(keeper, wanted)
            assert server.quiet is keeper.holding is bool(Holds(home / "quiet").noted()) is wanted
            assert (keeper.problem, keeper.desktop.user_dnd) == ("", False)
    assert not server.quiet
    assert Holds(home / "quiet").noted() == []


@on("plasma", *SHELL_COMMANDS)
async def test_a_shared_switch_that_the_user_turned_on_is_theirs(server, home):
    server.set_dnd(True)
    async with keeping(home) as keeper:
        await hold(keeper)
        assert (keeper.silenced, keeper.holding) == (True, False)
    assert server.quiet


@on("plasma", "omarchy-shell")
async def test_we_take_over_when_theirs_ends_and_give_up_when_they_end_ours(server, home):
    server.set_dnd(True)
    async with keeping(home) as keeper:
        await hold(keeper)
        server.set_dnd(False)
        await keeper.refresh()
        assert (keeper.holding, server.quiet, keeper.revocations) == (True, True, [])
        server.set_dnd(False)
        await keeper.refresh()
        assert (keeper.holding, server.quiet, keeper.revocations) == (False, False, [True])


@on("dunst", "swaync")
async def test_a_separate_switch_is_watched_while_we_hold(server, home):
    async with keeping(home) as keeper:
        await hold(keeper)
        server.set_dnd(True)
        await eventually(lambda: keeper.desktop.user_dnd)
        await hold(keeper, False)
        assert keeper.desktop.user_dnd
        server.set_dnd(False)
        await eventually(lambda: not keeper.desktop.user_dnd)


@on("swaync")
async def test_another_apps_inhibitor_is_silence_and_is_left_alone(server, home):
    async with keeping(home) as keeper:
        await hold(keeper)
        server.inhibitors = {"screen-share"}
        await keeper.refresh()
        assert keeper.silenced
    assert server.inhibitors == {"screen-share"}


@on("dunst")
async def test_a_reload_by_the_user_does_not_end_the_hold(server, home):
    async with keeping(home) as keeper:
        await hold(keeper)
        await keeper.refresh()
        server.on_config_reload([])
        assert not server.quiet
        await eventually(lambda: server.quiet)


@on("mako")
async def test_a_config_that_loses_our_sections_is_reported(server, home):
    server.modes.append("work")
    async with keeping(home) as keeper:
        await hold(keeper)
        (home / "config/mako/config").write_text("font=serif\n")
        await keeper.refresh()
        assert "lacks OmaDigest's rules" in keeper.problem
        assert (keeper.holding, server.modes) == (False, ["default", "work"])


@on("mako")
async def test_a_refused_config_is_put_back(server, home):
    server.broken_config = True
    async with keeping(home) as keeper:
        with pytest.raises(OmaDigestError, match="the change was undone"):
            await hold(keeper)
    assert not (home / "config/mako").exists()


@on("plasma")
async def test_plasmas_flicker_only_counts_once_it_lasts(server, home, monkeypatch):
    async with keeping(home) as keeper:
        server.set_dnd(True)
        await eventually(lambda: keeper.silenced)
        assert not keeper.desktop.user_dnd
        server.set_dnd(False)
        await eventually(lambda: not keeper.silenced)
        monkeypatch.setattr(limits, "DND_DEBOUNCE", 0.05)
        server.set_dnd(True)
        await eventually(lambda: keeper.desktop.user_dnd)


@on("omarchy-shell")
async def test_a_shell_without_signals_is_asked_when_notifications_arrive(server, home, monkeypatch):
    monkeypatch.setattr(limits, "DND_RECHECK", 0.01)
    async with keeping(home) as keeper:
        server.set_dnd(True)

        async def noticed():
            await keeper.heard()
            return keeper.desktop.user_dnd

        await eventually(noticed)
        server.set_dnd(False)
        await eventually(lambda: not keeper.desktop.user_dnd)


@on("qs")
async def test_a_shell_that_would_hide_our_alerts_uses_none_up(server, home):
    async with keeping(home) as keeper:
        await hold(keeper)
        assert (keeper.desktop.holding, keeper.desktop.has_server) == (True, False)


async def test_a_hold_left_by_a_power_cut_ends_once_its_server_is_back(bus, home, monkeypatch):
    shell = FakeQuickshell("omarchy-shell", home, monkeypatch)
    shell.set_dnd(True)
    (home / "quiet").mkdir()
    (home / "quiet/holding-omarchy").touch()
    (home / "omarchy-shell").chmod(0o600)
    async with keeping(home) as keeper:
        assert shell.quiet
        (home / "omarchy-shell").chmod(0o700)
        await shell.start()
        await eventually(lambda: keeper.server)
        assert (shell.quiet, keeper.silenced) == (False, False)


@on("omarchy-shell")
async def test_our_hold_that_could_not_be_ended_is_never_taken_for_the_users(server, home):
    async with keeping(home) as keeper:
        server.set_dnd(True)
        Holds(home / "quiet").note("omarchy")
        await hold(keeper)
        assert (keeper.holding, keeper.silenced) == (True, False)
    assert not server.quiet


@on("plasma")
async def test_an_answer_of_another_shape_is_a_problem_that_passes(server, home):
    server.on_get = lambda *_: ("",)
    async with keeping(home) as keeper:
        assert "not understood" in keeper.problem
        del server.on_get
        keeper.wanted = True
        keeper.look_again()
        await eventually(lambda: keeper.holding)


@on("plasma")
async def test_a_hold_ends_even_if_the_switch_cannot_be_read(server, home):
    async with keeping(home) as keeper:
        await hold(keeper)
        server.on_get = lambda *_: ("",)
        await hold(keeper, False)
        assert not server.quiet


@on("mako")
async def test_calls_do_not_pierce_the_users_own_mode(server, home):
    async with keeping(home) as keeper:
        keeper.wishes = Wishes(mako_dnd_modes=("dnd",))
        await hold(keeper)
        assert "omadigest-calls" in server.modes
        server.modes.append("dnd")
        await keeper.refresh()
        assert server.modes == ["default", "dnd", "omadigest"]


@on("omarchy-shell")
async def test_a_late_watchdog_leaves_the_next_daemons_hold_alone(server, home):
    async with keeping(home) as keeper:
        await hold(keeper)
        await restore_popups(home / "quiet")
        assert server.quiet


@on("swaync")
async def test_the_next_server_is_detected_and_held(server, home):
    async with keeping(home) as keeper:
        await hold(keeper)
        await server.connection.call(BUS, "ReleaseName", "s", NOTIFICATIONS.name)
        await eventually(lambda: not keeper.desktop.has_server and not server.quiet)
        plasma = await FakePlasma().start()
        await eventually(lambda: keeper.holding)
        assert (keeper.server.label, plasma.quiet) == ("Plasma", True)


async def test_an_unknown_server_is_left_alone(bus, home):
    await FakeServer().start()
    async with keeping(home) as keeper:
        await hold(keeper)
        assert (keeper.desktop.has_server, keeper.holding, keeper.problem) == (True, False, "")


@on("dunst")
async def test_a_hold_outlasts_a_renewal_that_is_answered_late(server, home, monkeypatch):
    async def late(_wishes):
        raise CallError(NOTIFICATIONS, "RuleEnable", TIMEOUT)

    async with keeping(home) as keeper:
        await hold(keeper)
        monkeypatch.setattr(keeper.server, "hold", late)
        await keeper.refresh()
        assert (server.quiet, keeper.holding) == (True, True)
        assert "Timeout" in keeper.problem
    assert not server.quiet
