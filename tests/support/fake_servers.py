"""Servers and versions that cannot run here, modelled on their projects' source."""

import json
import os

from omadigest.adapters.bus.names import NOTIFICATIONS
from omadigest.adapters.bus.wire import Variant
from tests.support.popups import FakeServer, FakeService, RefusedError, variants

PROPERTIES = "org.freedesktop.DBus.Properties"


def is_critical(sent):
    return sent.hints.get("urgency") == 2


class FakePlasma(FakeServer):
    """plasma-workspace 6, libnotificationmanager/server_p.cpp."""

    information = ("Plasma", "KDE", "6.4.0", "1.2")

    def __init__(self):
        super().__init__()
        self.cookies = set()
        self.fullscreen = False
        self.pressed = []

    @property
    def quiet(self):
        return bool(self.cookies) or self.fullscreen

    def set_dnd(self, on):
        """Turning it off also revokes every app's inhibition."""
        self.fullscreen = on
        self.cookies = self.cookies if on else set()
        self._changed()

    def _changed(self):
        values = [NOTIFICATIONS.interface, variants({"Inhibited": self.quiet}), []]
        self.emit(NOTIFICATIONS.path, PROPERTIES, "PropertiesChanged", "sa{sv}as", *values)

    def shows(self, sent):
        return not self.quiet or is_critical(sent)

    def on_get(self, _interface, name):
        return "v", Variant("b", {"Inhibited": self.quiet}[name])

    def on_inhibit(self, desktop_entry, _reason, _hints):
        if not desktop_entry:
            return "u", 0
        self.cookies.add(cookie := max(self.cookies, default=0) + 1)
        self.connection.watch_owner(self.caller, lambda _gone: self.on_un_inhibit(cookie))
        self._changed()
        return "u", cookie

    def on_un_inhibit(self, cookie):
        self.cookies.discard(cookie)
        self._changed()

    def on_invoke_action(self, popup, key):
        self.pressed.append((popup, key))


class FakeNewDunst(FakeServer):
    """dunst 1.13, src/dbus.c: pause levels, and a config that reloads."""

    information = ("dunst", "knopwob", "1.13.2", "1.2")
    interface = "org.dunstproject.cmd0"

    def __init__(self, config):
        super().__init__()
        self.config = config
        self.level = 0
        self.rules = {}

    @property
    def quiet(self):
        return self.rules.get("omadigest-hold", False)

    def set_dnd(self, on):
        self.level = 50 if on else 0
        values = [self.interface, {"pauseLevel": Variant("u", self.level)}, []]
        self.emit(NOTIFICATIONS.path, PROPERTIES, "PropertiesChanged", "sa{sv}as", *values)

    def on_introspect(self):
        return "s", '<node><method name="ConfigReload"/></node>'

    def on_get_all(self, _interface):
        return "a{sv}", {"paused": Variant("b", self.level > 0), "pauseLevel": Variant("u", self.level)}

    def on_set(self, _interface, name, value):
        self.level = value if name == "pauseLevel" else 100 * value

    def on_config_reload(self, files):
        self.level = 0
        lines = [
            line for file in self.config.glob("dunst/dunstrc.d/*.conf") for line in file.read_text().split()
        ]
        self.rules = {line.strip("[]"): False for line in lines if line.startswith("[")}
        self.emit(NOTIFICATIONS.path, self.interface, "ConfigReloaded", "as", files)

    def on_rule_enable(self, name, state):
        if name not in self.rules:
            raise RefusedError("org.freedesktop.DBus.Error.InvalidArgs")
        self.rules[name] = bool(state)


class FakeNewMako(FakeServer):
    """mako 1.10, dbus/mako.c: it has a history."""

    information = ("mako", "emersion", "0.0.0", "1.2")
    broken_config = False

    def __init__(self):
        super().__init__()
        self.modes = ["default"]
        self.history = []

    @property
    def quiet(self):
        return "omadigest" in self.modes

    def on_list_modes(self):
        return "as", self.modes

    def on_set_modes(self, modes):
        self.modes = modes

    def on_reload(self):
        if self.broken_config:
            raise RefusedError("fr.emersion.Mako.InvalidConfig")

    def on_list_notifications(self):
        return "aa{sv}", []

    def on_list_history(self):
        return "aa{sv}", [variants(entry) for entry in self.history]


class FakeNewSwaync(FakeServer):
    """SwayNotificationCenter 0.12, swayncDaemon.vala: inhibitors."""

    names = ("org.erikreider.swaync.cc", NOTIFICATIONS.name)
    information = ("SwayNotificationCenter", "ErikReider", "0.12.2", "1.2")

    def __init__(self):
        super().__init__()
        self.dnd = False
        self.inhibitors = set()

    @property
    def quiet(self):
        return bool(self.inhibitors)

    def set_dnd(self, on):
        self.dnd = on
        self.changed()

    def changed(self):
        values = [0, self.dnd, False, self.quiet]
        self.emit("/org/erikreider/swaync/cc", self.names[0], "SubscribeV2", "ubbb", *values)

    def _answer(self, call):
        """To it, a popup is only critical if that comes as a byte."""
        if call.member == "Notify":
            urgency = call.body[6].get("urgency")
            self._is_critical = urgency == Variant("y", 2)
        return super()._answer(call)

    def shows(self, sent):
        return self._is_critical or not (self.quiet or self.dnd)

    def on_get_dnd(self):
        return "b", self.dnd

    def on_number_of_inhibitors(self):
        return "u", len(self.inhibitors)

    def on_add_inhibitor(self, name):
        if is_new := name not in self.inhibitors:
            self.inhibitors.add(name)
            self.changed()
        return "b", is_new

    def on_remove_inhibitor(self, name):
        if was_there := name in self.inhibitors:
            self.inhibitors.remove(name)
            self.changed()
        return "b", was_there


class FakeLxqt(FakeServer):
    """lxqt-notificationd, src/notifyd.cpp."""

    information = ("lxqt-notificationd", "lxqt.org", "2.1.0", "1.2")

    def __init__(self, config):
        super().__init__()
        self.file = config / "lxqt/notifications.conf"
        self.file.parent.mkdir()
        self.file.write_text("[General]\n__userfile__=true\nblackList=Spotify, 100%\n")

    @property
    def quiet(self):
        return "doNotDisturb=true" in self.file.read_text()

    def shows(self, sent):
        return not self.quiet


class FakeXfceLog(FakeService):
    """xfce4-notifyd 0.9, xfce-notify-log-dbus.xml. Rows are newest first."""

    names = ("org.xfce.Notifyd",)
    rows = ()

    def on_list(self, _after, count, _only_unread):
        return "a(sxssssssa(ss)ib)", list(self.rows[:count])


# For each shell: its program, and for each call the switch's new value and what is printed when off and on.
_STATE = [json.dumps({"state": {"doNotDisturb": value}}) for value in (False, True)]
SHELL_COMMANDS = {
    "omarchy-shell": {
        "notifications dndState": (None, "off", "on"),
        "notifications setDnd on": (True, "off", "on"),
        "notifications setDnd off": (False, "off", "on"),
    },
    "dms": {
        "ipc call notifications getDoNotDisturb": (None, "false", "true"),
        "ipc call notifications enableDoNotDisturbIndefinitely": (True, "", "SUCCESS"),
        "ipc call notifications disableDoNotDisturb": (False, "SUCCESS", ""),
    },
    "noctalia": {
        "msg notification-dnd-status": (None, "off", "on"),
        "msg notification-dnd-set on": (True, "ok", "ok"),
        "msg notification-dnd-set off": (False, "ok", "ok"),
    },
    "qs": {
        "-c noctalia-shell ipc call state all": (None, *_STATE),
        "-c noctalia-shell ipc call notifications enableDND": (True, "", ""),
        "-c noctalia-shell ipc call notifications disableDND": (False, "", ""),
    },
}


class FakeQuickshell(FakeServer):
    """Like `qs ipc`, its command answers an unknown call with an ordinary line and status 0."""

    information = ("quickshell", "quickshell", "", "1.2")

    def __init__(self, program, folder, monkeypatch):
        super().__init__()
        if program == "noctalia":  # Version 5 has a server of its own.
            self.information = ("noctalia", "noctalia-dev", "5.0.1", "1.2")
        self._switch = folder / "dnd"
        cases = [
            f"""'{call}') {"" if on is None else f"echo {on} > {self._switch};"} """
            f"""read -r on < {self._switch}; [ $on = True ] && echo '{when_on}' || echo '{when_off}';;"""
            for call, (on, when_off, when_on) in SHELL_COMMANDS[program].items()
        ]
        script = folder / program
        script.write_text(
            "\n".join(['#!/bin/sh\ncase "$*" in', *cases, "*) echo Function not found.;; esac"])
        )
        script.chmod(0o700)
        self.set_dnd(False)
        monkeypatch.setenv("PATH", os.pathsep.join([str(folder), os.defpath]))

    @property
    def quiet(self):
        return self._switch.read_text() == "True\n"

    def set_dnd(self, on):
        self._switch.write_text(f"{on}\n")
