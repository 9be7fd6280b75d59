"""Real notification servers. Each can say what it shows, clear that, and flip the user's own switch."""

import json
import os
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from tests.support.bus import Bus, running, wait_for
from tests.support.servers import NOTIFICATIONS, dunst_server, x_server

quietly = partial(running, stderr=subprocess.DEVNULL)
NOBODY = 65534


class RealDesktop:
    shows_critical = True
    """Whether the server shows a critical popup itself while the others are held."""
    drawing_time = 0.5

    def __init__(self, bus, display, stack: ExitStack):
        self.bus = bus
        self.stack = stack
        self.start(display)
        bus.wait_for_name(NOTIFICATIONS, 90)

    def launch(self, *command, **environment):
        return self.stack.enter_context(quietly(*command, env={**self.bus.env, **environment}))

    def let_expire(self):
        wait_for(lambda: not self.showing())

    def xdotool(self, *command):
        subprocess.run(["xdotool", *command], env={**self.bus.env, "DISPLAY": self.display}, check=True)

    def start_dconf(self):
        self.launch("/usr/libexec/dconf-service")
        self.bus.wait_for_name("ca.desrt.dconf")


class RealDunst(RealDesktop):
    shows_critical = False

    def start(self, display):
        self.display = display
        self.dunst = self.stack.enter_context(dunst_server(self.bus, display))

    def showing(self):
        return self.dunst.displayed()

    def clear(self):
        self.dunst.ctl("close-all")

    def click(self):
        """Its left button only dismisses."""
        point = ["mousemove", "--window", "%1", "40", "20"]
        self.xdotool("search", "--onlyvisible", "--class", "dunst", *point, "click", "2")

    def set_dnd(self, on):
        self.dunst.ctl("set-paused", str(on).lower())


class OnSway(RealDesktop):
    """A screenshot only tells whether there is any popup."""

    def start_sway(self, rules=""):
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory(prefix="sway-")))
        (folder / "config").write_text(f"xwayland disable\nswaybg_command -\noutput * mode 800x600\n{rules}")
        command = ["sway", "--config", folder / "config"]
        if os.geteuid() == 0:  # sway refuses to run as root.
            os.chown(folder, NOBODY, NOBODY)
            command = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", *command]
        backend = {"WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1", **self.backend()}
        self.launch(*command, XDG_RUNTIME_DIR=str(folder), HOME=str(folder), **backend)
        self.screen = str(wait_for(lambda: next(folder.glob("wayland-?"), None)))
        self.blank = wait_for(self.screenshot)

    def backend(self):
        return {"WLR_BACKENDS": "headless"}

    def screenshot(self):
        environment = {**self.bus.env, "WAYLAND_DISPLAY": self.screen}
        return subprocess.run(["grim", "-t", "ppm", "-"], env=environment, capture_output=True).stdout

    def showing(self):
        return int(self.screenshot() != self.blank)


class RealMako(OnSway):
    shows_critical = False

    def start(self, _display):
        self.start_sway()
        self.launch("mako", WAYLAND_DISPLAY=self.screen)

    def clear(self):
        self.bus.run("makoctl", "dismiss", "--all")

    def set_dnd(self, on):
        self.control("SetModes", "as", *(("2", "default", "do-not-disturb") if on else ("1", "default")))

    def control(self, *call):
        return self.bus.run(
            "busctl", "--user", "call", NOTIFICATIONS, "/fr/emersion/Mako", "fr.emersion.Mako", *call
        )


class RealSwaync(OnSway):
    def start(self, _display):
        self.start_sway()
        self.start_dconf()
        self.launch("swaync", WAYLAND_DISPLAY=self.screen, GDK_BACKEND="wayland", NO_AT_BRIDGE="1")

    def clear(self):
        self.control("CloseAllNotifications")

    def set_dnd(self, on):
        self.control("SetDnd", "b", str(on).lower())

    def control(self, *call):
        name = "org.erikreider.swaync.cc"
        self.bus.run("busctl", "--user", "call", name, "/org/erikreider/swaync/cc", name, *call)


class Clickable(OnSway):
    """A headless sway has no pointer, so this one runs in an X window."""

    def backend(self):
        self.display = self.stack.enter_context(x_server())
        self.xdotool("mousemove", "100", "500")
        return {"WLR_BACKENDS": "x11", "DISPLAY": self.display}

    def click(self):
        self.xdotool("mousemove", "600", "40", "sleep", "0.3", "mousemove", "610", "45", "sleep", "0.3")
        self.xdotool("click", "1", "mousemove", "100", "500")


class ClickableMako(Clickable, RealMako):
    pass


class ClickableSwaync(Clickable, RealSwaync):
    pass


class OnX11(RealDesktop):
    window_class = ""

    def launch(self, *command, **environment):
        return super().launch(*command, DISPLAY=self.display, NO_AT_BRIDGE="1", **environment)

    def windows(self, *search):
        command = ["xdotool", "search", "--onlyvisible", *search]
        found = subprocess.run(command, env={**self.bus.env, "DISPLAY": self.display}, capture_output=True)
        return found.stdout.decode().split()

    def showing(self):
        return len(self.windows("--class", self.window_class))

    def clear(self):
        close = [NOTIFICATIONS, "/org/freedesktop/Notifications", NOTIFICATIONS, "CloseNotification", "u"]
        for popup in range(1, 40):
            self.bus.run("busctl", "--user", "--expect-reply=no", "call", *close, str(popup))


class RealXfce(OnX11):
    window_class = "xfce4-notifyd"

    def start(self, display):
        self.display = display
        self.launch(next(Path("/usr/lib").glob("*/xfce4/xfconf/xfconfd")))
        self.bus.wait_for_name("org.xfce.Xfconf")
        self.program = next(Path("/usr/lib").glob("*/xfce4/notifyd/xfce4-notifyd"))
        self.server = self.launch(self.program)

    def set_dnd(self, on):
        setting = ["-c", "xfce4-notifyd", "-p", "/do-not-disturb", "-n", "-t", "bool"]
        self.bus.run("xfconf-query", *setting, "-s", str(on).lower())


class RealMate(OnX11):
    shows_critical = False
    window_class = "mate-notification-daemon"

    def start(self, display):
        self.display = display
        self.start_dconf()
        self.launch(next(Path("/usr").glob("lib*/mate-notification-daemon/mate-notification-daemon")))

    def set_dnd(self, on):
        self.bus.run("gsettings", "set", "org.mate.NotificationDaemon", "do-not-disturb", str(on).lower())


class RealLxqt(OnX11):
    """All its popups share one window."""

    shows_critical = False
    drawing_time = 1.5
    window_class = "lxqt-notificationd"

    def start(self, display):
        self.display = display
        self.settings = Path(os.environ["XDG_CONFIG_HOME"], "lxqt/notifications.conf")
        self.launch("trayer", "--edge", "top")  # With a tray, it shows what it held when the switch goes off.
        wait_for(lambda: self.windows("--class", "trayer"))
        self.launch("lxqt-notificationd", QT_QPA_PLATFORM="xcb")

    def set_dnd(self, on):
        draft = self.settings.with_suffix(".draft")
        draft.write_text(f"[General]\n__userfile__=true\ndoNotDisturb={str(on).lower()}\n")
        draft.replace(self.settings)


def evaluated(bus, shell, script):
    call = [shell, f"/{shell.replace('.', '/')}", shell, "Eval", "s", script]
    worked, answer = json.loads(bus.run("busctl", "--user", "--json=short", "call", *call))["data"]
    assert worked, answer
    return json.loads(answer or "null")


class RealCinnamon(OnX11):
    """It is a window manager too, so it gets a display of its own."""

    shows_critical = False

    def start(self, _display):
        self.display = self.stack.enter_context(x_server())
        self.start_dconf()
        self.bus.run("gsettings", "set", "org.cinnamon", "enabled-applets", "[]")
        self.launch("cinnamon", "--x11", DBUS_SYSTEM_BUS_ADDRESS=self.bus.address, XDG_SESSION_TYPE="x11")
        self.bus.wait_for_name(NOTIFICATIONS, 90)
        wait_for(lambda: self.evaluate("Main.runState == Main.RunState.RUNNING"), 90)
        self.clear()

    def evaluate(self, script):
        return evaluated(self.bus, "org.Cinnamon", script)

    def showing(self):
        return self.evaluate("Number(Main.messageTray._notificationState != 0)")

    def set_dnd(self, on):
        setting = ["org.cinnamon.desktop.notifications", "display-notifications"]
        self.bus.run("gsettings", "set", *setting, str(not on).lower())


class RealPlasma(OnX11):
    """With its window manager and its default panel, on a display of its own."""

    drawing_time = 2

    def start(self, _display):
        self.display = self.stack.enter_context(x_server())
        session = {"XDG_CURRENT_DESKTOP": "KDE", "KDE_SESSION_VERSION": "5", "XDG_SESSION_TYPE": "x11"}
        launch = partial(self.launch, QT_QPA_PLATFORM="xcb", QT_QUICK_BACKEND="software", **session)
        launch("kwin_x11", KWIN_COMPOSE="N")
        launch(next(Path("/usr/lib").glob("*/libexec/kactivitymanagerd")))
        launch("kded5")
        for name in ("org.kde.KWin", "org.kde.ActivityManager", "org.kde.kded5"):
            self.bus.wait_for_name(name, 90)
        kded = ["org.kde.kded5", "/kded", "org.kde.kded5"]
        self.bus.run("busctl", "--user", "call", *kded, "loadModule", "s", "statusnotifierwatcher")
        launch("plasmashell", "--no-respawn")
        wait_for(lambda: self.windows_of_type("DOCK"), 90)

    def windows_of_type(self, kind):
        def is_one(window):
            ask = ["xprop", "-display", self.display, "-id", window, "_NET_WM_WINDOW_TYPE"]
            return kind.encode() in subprocess.run(ask, capture_output=True).stdout

        return list(filter(is_one, self.windows("--class", "plasmashell")))

    def showing(self):
        return len(self.windows_of_type("NOTIFICATION"))

    def set_dnd(self, on):
        setting = ["--file", "plasmanotifyrc", "--group", "DoNotDisturb", "--key", "Until"]
        self.bus.run("kwriteconfig5", *setting, "2999,1,1,0,0,0" if on else "")
        changed = ["/plasmanotifyrc", "org.kde.kconfig.notify", "ConfigChanged", "a{saay}"]
        self.bus.run("busctl", "--user", "emit", *changed, "1", "DoNotDisturb", "0")


class RealGnome(RealDesktop):
    """Its developer mode lets the test ask the shell what it shows."""

    def start(self, _display):
        self.start_dconf()
        self.bus.run("gsettings", "set", "org.gnome.shell", "welcome-dialog-last-shown-version", "'999'")
        options = ["--headless", "--wayland", "--no-x11", "--virtual-monitor", "1024x768", "--unsafe-mode"]
        self.launch("gnome-shell", *options, DBUS_SYSTEM_BUS_ADDRESS=self.bus.address, NO_AT_BRIDGE="1")
        self.bus.wait_for_name("org.gnome.Shell", 90)
        shell = ["--session", "--dest=org.gnome.Shell", "--object-path=/org/gnome/Shell"]
        wait_for(lambda: "Eval" in self.bus.run("gdbus", "introspect", *shell), 90)
        wait_for(lambda: self.evaluate("!!Main.layoutManager && !Main.layoutManager._startingUp"), 90)
        self.evaluate("Main.overview.hide()")
        self.launch("gjs", "/usr/share/gnome-shell/org.gnome.Shell.Notifications")
        self.clear()

    def evaluate(self, script):
        return evaluated(self.bus, "org.gnome.Shell", script)

    def showing(self):
        return self.evaluate("!!Main.messageTray._notification + Main.messageTray._notificationQueue.length")

    def clear(self):
        self.evaluate("Main.messageTray.getSources().forEach(source => source.destroy())")

    def click(self):
        self.evaluate("Main.messageTray._banner.emit('clicked', 1)")

    def let_expire(self):
        """By itself it waits until the user stirs."""
        self.evaluate("Main.messageTray._expireNotification()")
        super().let_expire()

    def set_dnd(self, on):
        self.bus.run(
            "gsettings", "set", "org.gnome.desktop.notifications", "show-banners", str(not on).lower()
        )


@contextmanager
def broker_bus(folder):
    """dbus-broker. It insists on a journal, which a mount namespace of its own supplies."""
    config = folder / "broker.conf"
    config.write_text(
        '<busconfig><type>session</type><policy context="default"><allow own="*"/>'
        '<allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/></policy></busconfig>'
    )
    script = (
        "mount -t tmpfs none /run && mkdir -p /run/systemd/journal && "
        'ln -s "$1/journal" /run/systemd/journal/socket && '
        'LISTEN_FDS=1 LISTEN_PID=$$ exec dbus-broker-launch --scope user --config-file "$1/broker.conf" 3<&0'
    )
    unshare = ["unshare", "--mount", *(["--map-current-user", "--keep-caps"] if os.geteuid() else [])]
    address = f"unix:path={folder}/bus"
    with (
        socket.socket(socket.AF_UNIX) as listening,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as journal,
    ):
        journal.bind(f"{folder}/journal")
        listening.bind(f"{folder}/bus")
        listening.listen()
        environment = {**os.environ, "DBUS_SESSION_BUS_ADDRESS": address}
        with running(*unshare, "sh", "-c", script, "sh", folder, stdin=listening, env=environment) as process:
            yield Bus(address, process)
