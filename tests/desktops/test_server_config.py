"""Changing a server's config: only with consent, keeping the user's own in force, and undoing it."""

import asyncio

import pytest

from omadigest.adapters import paths
from omadigest.adapters.desktops.edits import Change, Edit, Edits
from omadigest.adapters.desktops.restore import undo_server_changes
from omadigest.api.errors import OmaDigestError
from tests.support.bus import running
from tests.support.daemon import omadigest, running_daemon
from tests.support.servers import NOTIFICATIONS, Dunst, notify_send

MUTE_SPAM = "[mute]\nappname = spam\nskip_display = yes\n"


def files(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "omadigest" not in path.parts
    }


def add(path, home):
    Edits(home).apply(Change(edits=(Edit(path=path, lines="[ours]"),), then=""))


@pytest.mark.parametrize("place", ["user", "system", "option", "nowhere"])
def test_dunst_keeps_its_config_and_gets_it_back(place, bus, display, home):
    config = home / "config"
    rc = config / {"user": "dunst/dunstrc", "system": "etc/dunst/dunstrc"}.get(place, "elsewhere")
    rc.parent.mkdir(parents=True, exist_ok=True)
    rc.write_text(MUTE_SPAM)
    before = files(config)
    options = ["-config", rc] if place == "option" else []
    environment = {**bus.env, "DISPLAY": display, "XDG_CONFIG_DIRS": str(config / "etc")}
    with running("dunst", *options, env=environment) as process:
        bus.wait_for_name(NOTIFICATIONS)
        dunst = Dunst(bus, process)
        with running_daemon(bus, home) as daemon:
            asked = daemon.call("SetMode", mode="focus")
            assert (asked["mode"], asked["needs_consent"], files(config)) == ("observe", True, before)
            assert "skip_display = yes" in asked["change"]
            daemon.call("SetMode", mode="focus", consent=True)
            notify_send(bus, "chat", "held")
            assert dunst.displayed() == 0
        notify_send(bus, "spam", "muted by the user's own rule")
        assert dunst.displayed() == (place == "nowhere")
        asyncio.run(undo_server_changes(paths.state_folder()))
    assert files(config) == before


def test_the_command_shows_the_change_and_explains_a_first_use_once(dunst, daemon):
    refused = omadigest("mode", "batch")
    assert refused.returncode == 2
    assert "dunstrc.d" in refused.stderr
    assert "--yes" in refused.stderr
    assert "counts or ignores" in " ".join(omadigest("mode", "batch", "--yes").stdout.split())
    timed = daemon.call("SetMode", mode="focus", minutes=50)
    assert (timed["mode"], timed["notes"]) == ("focus", [])
    assert timed["mode_until"]


@pytest.mark.parametrize(
    "text", [b"", b"font=x", b"font=x\n", b"a=1\r\nb=\xc3\xa9\r\n", b"\xef\xbb\xbfa=1\n\n"]
)
def test_undoing_gives_back_the_same_bytes_through_a_link(home, text):
    (home / "dotfile").write_bytes(text)
    (link := home / "config/rc").symlink_to(home / "dotfile")
    add(link, home)
    add(link, home)
    assert link.read_text().splitlines().count("[ours]") == 1
    assert Edits(home).undo() == [link]
    assert (link.is_symlink(), link.read_bytes()) == (True, text)


@pytest.mark.parametrize(("start", "rest"), [(None, "mine=1\n"), ("font=x", "font=x\nmine=1\n")])
def test_what_the_user_added_since_stays(home, start, rest):
    path = home / "config/rc"
    if start:
        path.write_text(start)
    add(path, home)
    path.write_text(path.read_text() + "mine=1\n")
    Edits(home).undo()
    assert path.read_text() == rest


def test_a_read_only_config_is_refused_untouched(home):
    (path := home / "config/rc").write_text("font=x\n")
    path.chmod(0o444)
    with pytest.raises(OmaDigestError, match="read-only"):
        add(path, home)
    assert path.read_text() == "font=x\n"
