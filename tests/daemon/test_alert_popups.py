"""How alerts look and sound, and what their buttons do. The messages are invented."""

import shutil

import pytest

from tests.support.bus import eventually, running, wait_for
from tests.support.daemon import running_daemon, state_bytes, write_config
from tests.support.fake_servers import FakePlasma
from tests.support.popups import notify
from tests.support.servers import dunst_server, notify_send
from tests.support.sources import install_program

MIRA = "Slack", "[acme] from Mira"
BLOCKED = "prod is down and I'm blocked, need you now https://status.example/db"
EMERGENCY = "dad fell, we are in the ambulance, call me now"
PAGE = "Google Chrome", "PagerDuty", "acme.pagerduty.com\n\nTRIGGERED: checkout is down"


@pytest.fixture(autouse=True)
def opened(home, monkeypatch):
    """What `xdg-open` was given. No app of this machine is seen."""
    monkeypatch.setenv("XDG_DATA_DIRS", str(home / "no-apps"))
    install_program(home, monkeypatch, "xdg-open", f'echo "$XDG_ACTIVATION_TOKEN $1" >{home}/opened')
    return lambda: (home / "opened").exists() and (home / "opened").read_text().strip()


@pytest.fixture
def panels(monkeypatch):
    started = []

    async def launch(command, variables, watch_for):
        started.append((command[-2], variables.get("XDG_ACTIVATION_TOKEN")))

    monkeypatch.setattr("omadigest.daemon.services.alert_buttons.launch", launch)
    return started


@pytest.fixture
async def plasma(bus):
    return await FakePlasma().start()


async def alert_for(plasma, connection, *popup):
    before = len(plasma.shown)
    await notify(connection, *popup)
    return (await eventually(lambda: plasma.shown[before:]))[0]


def go(plasma, alert):
    plasma.signal("ActivationToken", "us", alert.id, "token-1")
    plasma.signal("ActionInvoked", "us", alert.id, "go")


async def test_an_alert_has_a_sound_until_it_is_switched_off(plasma, call, connection):
    await call("SetMode", mode="focus")
    assert (await alert_for(plasma, connection, *MIRA, BLOCKED)).hints["sound-name"]
    await call("SetSetting", key="alert_sound", value=False)
    hints = (await alert_for(plasma, connection, *PAGE)).hints
    assert (hints.get("sound-name"), hints["suppress-sound"]) == (None, True)


async def test_go_opens_the_link_with_the_servers_token(plasma, call, connection, opened):
    await call("SetMode", mode="focus")
    go(plasma, await alert_for(plasma, connection, *MIRA, BLOCKED))
    assert await eventually(opened) == "token-1 https://status.example/db"


@pytest.fixture
def notify_rule(home):
    write_config("rules.toml", '[[rule]]\naction = "notify"\nintents = ["failure"]\n')


async def test_go_from_a_mails_alert_opens_no_link(plasma, notify_rule, call, connection, opened, panels):
    await call("SetMode", mode="focus")
    mail = "mail.google.com\n\nThe nightly build failed\nSee https://pay.example/now"
    alert = await alert_for(plasma, connection, "Google Chrome", "Mira Holt", mail)
    assert "pay.example" not in alert.summary + alert.body
    go(plasma, alert)
    assert await eventually(lambda: panels) == [("--show", "token-1")]
    assert not opened()


class RealServer:
    """dunst, whose menu picks the button that a test names."""

    def __init__(self, dunst, daemon, choice):
        self.dunst, self.daemon, self._choice = dunst, daemon, choice

    def alert(self, *popup):
        notify_send(self.dunst.bus, *popup)
        wait_for(self.dunst.displayed)

    def press(self, label):
        self._choice.write_text(f"#{label} ")
        self.dunst.ctl("context")

    def urgency_of_last(self):
        """dunst runs a rule's script for each popup that fits."""
        return wait_for(
            lambda: (log := self._choice.with_name("urgency")).exists() and log.read_text().strip()
        )


@pytest.fixture
def real(bus, display, home, monkeypatch):
    menu = install_program(home, monkeypatch, "menu", f"grep -m1 -Ff {home}/choice")
    note = install_program(home, monkeypatch, "note", f'echo "$DUNST_URGENCY" >{home}/urgency')
    (config := home / "config/dunst/dunstrc").parent.mkdir(parents=True, exist_ok=True)
    config.write_text(f"[global]\ndmenu = {menu}\n[note]\nappname = OmaDigest\nscript = {note}\n")
    with dunst_server(bus, display) as dunst, running_daemon(bus, home) as daemon:
        daemon.call("SetMode", mode="focus", consent=True)
        yield RealServer(dunst, daemon, home / "choice")


def test_on_dunst_a_page_looks_critical_and_go_opens_it(real, opened):
    real.alert(*PAGE)
    assert real.urgency_of_last() == "CRITICAL"
    real.press("Go")
    assert wait_for(opened) == "https://acme.pagerduty.com/"


def test_on_dunst_can_wait_is_a_correction(real):
    real.alert(*MIRA, BLOCKED)
    assert real.urgency_of_last() == "NORMAL"
    real.press("Can wait")
    (correction,) = wait_for(lambda: real.daemon.call("Corrections")["corrections"])
    assert correction["verdict"] == "can-wait"
    assert real.daemon.call("Status")["needs_you"] == 1


def test_on_dunst_a_counted_apps_emergency_shows_and_leaves_no_text(real):
    real.alert("Signal", "Ana", EMERGENCY)
    real.daemon.stop()
    assert b"ambulance" not in state_bytes()


def test_on_dunst_an_alert_under_a_locker_just_found_heads_the_return_digest(real, home):
    notify_send(real.dunst.bus, "Slack", "[acme] from Bo", "can you approve my form?")
    (home / "swaylock").symlink_to(shutil.which("sleep"))
    with running(home / "swaylock", "600"):
        real.alert(*MIRA, EMERGENCY)
    wait_for(lambda: not real.daemon.call("Desktop")["locked"])
    real.daemon.call("SetMode", mode="observe")
    (digest,) = wait_for(lambda: real.daemon.call("Digests")["digests"])
    entries = real.daemon.call("Show", id=digest["id"])["sections"][0]["entries"]
    assert [("Mira" in entry["headline"]) for entry in entries] == [True, False]
