from omadigest.adapters.bus.wire import Variant
from omadigest.adapters.desktops.screen_lock import ScreenLock
from tests.support.bus import eventually
from tests.support.popups import FakeService, variants

SESSION = "/org/freedesktop/login1/session/_32"


class Saver(FakeService):
    names = ("org.gnome.ScreenSaver",)

    def on_get_active(self):
        return "b", True


class Logind(FakeService):
    names = ("org.freedesktop.login1",)

    def on_get(self, _interface, name):
        return "v", variants({"Id": "2", "LockedHint": False})[name]

    def on_get_session(self, session):
        return "o", {"2": SESSION}[session]


async def test_a_screen_saver_is_read_at_start_and_followed(connection):
    saver, lock = await Saver().start(), ScreenLock(connection, lambda: None)
    await lock.start()
    assert lock.locked
    saver.emit("/org/gnome/ScreenSaver", Saver.names[0], "ActiveChanged", "b", False)
    await eventually(lambda: not lock.locked)


async def test_loginds_hint_is_followed(connection, bus, monkeypatch):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bus.address)
    logind, changes = await Logind().start(), []
    lock = ScreenLock(connection, lambda: changes.append(lock.locked))
    await lock.start()
    values = ["org.freedesktop.login1.Session", {"LockedHint": Variant("b", True)}, []]
    logind.emit(SESSION, "org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", *values)
    assert await eventually(lambda: changes) == [True]
    lock.close()
