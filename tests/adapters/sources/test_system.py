"""Against python-dbusmock's UPower, NetworkManager and systemd, on a private bus."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from omadigest.adapters.bus.connection import Connection, Target
from omadigest.adapters.sources import open_feeds
from omadigest.adapters.sources.feed import UnavailableError
from omadigest.adapters.sources.system.disks import Disks, assess
from omadigest.api.errors import OmaDigestError
from omadigest.core.inbox.news import sift
from omadigest.core.records.finding import Told
from omadigest.core.records.vocabulary import Urgency
from omadigest.core.settings.sources import SystemSettings
from tests.support.bus import eventually, running
from tests.support.sources import Follower, install_program

NOW = 1_773_134_400
GB = 10**9
MOCK = "org.freedesktop.DBus.Mock"
SYSTEMD = Target("org.freedesktop.systemd1", "/org/freedesktop/systemd1", MOCK)
LIST_UNITS = """
ret = []
for name, path in self.units.items():
    state = objects[path].props["org.freedesktop.systemd1.Unit"]["ActiveState"]
    ret.append((name, "Nightly backup", "loaded", state, "", "", path, 0, "", "/"))
"""


class Machine:
    def __init__(self, bus, control, stack):
        self.bus, self.control, self._stack = bus, control, stack

    def follow(self, name):
        feeds = open_feeds("system", SystemSettings(categories={"power": True}), None)
        feed = next(feed for feed in feeds if feed.name == name)
        self._stack.callback(feed.close)
        return Follower(feed)

    async def start(self, template, name):
        command = ["/usr/bin/python3", "-W", "ignore", "-m", "dbusmock", "--template", template]
        self._stack.enter_context(running(*command, env=self.bus.env, stderr=subprocess.DEVNULL))
        await eventually(lambda: self.control.owner(name))

    async def change(self, follower, name, signature, value, *, path=None, now=NOW):
        """The news that follows once a signal has woken the feed."""
        feed = follower.feed
        feed.stirred.clear()
        await self.control.set(feed.watched._replace(path=path or feed.watched.path), name, signature, value)
        await eventually(feed.stirred.is_set)
        return await follower.news(now)


@pytest.fixture
async def machine(bus, monkeypatch):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bus.address)
    control = await Connection.open(bus.address)
    with ExitStack() as stack:
        yield Machine(bus, control, stack)
    control.close()


def titles(reports):
    return [report.title for report in reports]


async def test_upower_is_started_on_demand(machine, home):
    command = "/usr/bin/python3 -W ignore -m dbusmock --template upower"
    machine.bus.offer(
        home / "run",
        "org.freedesktop.UPower",
        f"/usr/bin/env DBUS_SYSTEM_BUS_ADDRESS={machine.bus.address} {command}",
    )
    await machine.follow("power").news(NOW)
    assert await machine.control.owner("org.freedesktop.UPower")


@pytest.mark.parametrize("name", ["battery", "power", "network", "units"])
async def test_a_missing_service_is_unavailable(machine, name):
    with pytest.raises(UnavailableError, match="not running"):
        await machine.follow(name).news(NOW)


async def test_the_battery_is_reported_as_it_worsens_and_recovers(machine):
    battery, mains = machine.follow("battery"), machine.follow("power")
    with pytest.raises(UnavailableError):
        await battery.news(NOW)
    await machine.start("upower", "org.freedesktop.UPower")
    await eventually(battery.feed.stirred.is_set)
    assert await battery.news(NOW) == await mains.news(NOW) == []

    assert titles(await machine.change(mains, "OnBattery", "b", True)) == ["Running on battery"]
    battery.feed.stirred.clear()
    await machine.control.set(battery.feed.watched, "Percentage", "d", 9.0)
    assert await battery.news(NOW) == []
    assert not battery.feed.stirred.is_set()

    [low] = await machine.change(battery, "WarningLevel", "u", 3)
    assert (low.title, low.body, low.urgency) == ("Battery low", "9% left", Urgency.NORMAL)
    [critical] = await machine.change(battery, "WarningLevel", "u", 4)
    assert critical.urgency is Urgency.CRITICAL
    assert await machine.change(battery, "WarningLevel", "u", 5) == []
    assert titles(await machine.change(battery, "WarningLevel", "u", 1)) == ["Battery is no longer low"]


async def test_only_a_lasting_loss_of_the_network_is_reported(machine):
    await machine.start("networkmanager", "org.freedesktop.NetworkManager")
    network = machine.follow("network")
    assert await network.news(NOW) == []
    for state in (10, 20, 40, 70):  # asleep, disconnected, connecting, online
        assert await machine.change(network, "State", "u", state) == []

    assert await machine.change(network, "State", "u", 20) == []
    assert await network.titles(NOW + network.reading.again_in) == ["Network offline"]
    assert await machine.change(network, "State", "u", 40, now=NOW + 90) == []
    assert titles(await machine.change(network, "State", "u", 70, now=NOW + 99)) == ["Back online"]


async def test_a_unit_that_keeps_failing_is_reported_once(machine):
    await machine.start("systemd", SYSTEMD.name)
    methods = [["Subscribe", "", "", ""], ["ListUnits", "", "a(ssssssouso)", LIST_UNITS]]
    await machine.control.call(SYSTEMD, "AddMethods", "sa(ssss)", f"{SYSTEMD.name}.Manager", methods)
    await machine.control.call(SYSTEMD, "AddMockUnit", "s", "backup.service")
    units = machine.follow("units")
    assert await units.news(NOW) == []

    async def become(state):
        return titles(
            await machine.change(units, "ActiveState", "s", state, path=f"{SYSTEMD.path}/unit/backup_service")
        )

    assert await become("failed") == ["backup.service failed"]
    assert await become("activating") == await become("failed") == []
    assert await become("active") == ["backup.service is running again"]
    assert await become("failed") == ["backup.service failed"]


def test_a_disk_that_hovers_about_a_threshold_is_reported_once():
    told, said = Told(), []
    for free in (50, 9.9, 10.1, 9.8, 0.9, 1.1, 0.8, 12, 16, 17):
        reports, told = sift(told, [assess("/", int(free * GB), 500 * GB)], whole=True)
        said += titles(reports)
    assert said == ["Low disk space on /", "Disk almost full on /", "Enough disk space again on /"]


async def test_folders_on_one_disk_count_once(tmp_path):
    reading = await Disks("disk", [str(tmp_path), f"{tmp_path}/.", f"{tmp_path}/gone"]).read(NOW)
    assert (len(reading.findings), reading.trouble) == (1, f"{tmp_path}/gone cannot be read.")


async def test_each_new_crash_is_reported(machine, home, monkeypatch):
    def coredumpctl(*crashes):
        rows = [{"time": at * 10**6, "pid": 7, "sig": 11, "exe": exe, "size": None} for at, exe in crashes]
        install_program(home, monkeypatch, "coredumpctl", f"echo '{json.dumps(rows)}'" if rows else "exit 1")

    crashes = machine.follow("crashes")
    coredumpctl()
    assert await crashes.news(NOW) == []
    coredumpctl((NOW - 5, "/usr/bin/gimp"), (NOW - 9, "/usr/bin/gimp"))
    [report] = await crashes.news(NOW)
    assert (report.title, report.body, report.at) == ("gimp crashed", "SIGSEGV, /usr/bin/gimp", NOW - 5)
    coredumpctl((NOW + 9, None), (NOW - 5, "/usr/bin/gimp"))
    assert await crashes.titles(NOW + 60) == ["A program crashed"]

    install_program(home, monkeypatch, "coredumpctl", "echo TIME PID UID")
    with pytest.raises(OmaDigestError, match="something other"):
        await crashes.news(NOW)
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(UnavailableError, match="not installed"):
        await crashes.news(NOW)
