"""The real panel in this process, driven as a user would drive it: by accessible name."""

import os
import tempfile
import time
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt
from PySide6.QtGui import QAccessible, QImage, QKeyEvent, QKeySequence
from PySide6.QtQml import QQmlExpression, qmlContext
from PySide6.QtTest import QTest

from omadigest.adapters.bus.client import Client
from omadigest.panel.panel import Panel
from omadigest.panel.worker import Worker
from tests.support.bus import wait_for

Role = QAccessible.Role
CONTROLS = {
    Role[name]
    for name in ("Button", "CheckBox", "ComboBox", "EditableText", "MenuItem", "PageTab", "RadioButton")
}


PAGES = (
    "now",
    "timeline",
    "report",
    "settings",
    "behavior",
    "quiet",
    "people",
    "corrections",
    "welcome",
    "privacy",
    "templates",
    "sources",
    "model",
    "data",
    "keys",
)
PLAIN_TEXT = Qt.TextFormat.PlainText.value


def prepare_qt():
    """Before the application is made. The cache is shared, so that QML is compiled once a run."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_QUICK_BACKEND", "software")
    os.environ.setdefault("QML_DISK_CACHE_PATH", f"{tempfile.gettempdir()}/omadigest-qml-cache-{os.getuid()}")


def spin():
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until(condition):
    return wait_for(lambda: spin() or condition())


def described(item):
    """Its role, name and description, as a screen reader gets them."""
    face = QAccessible.queryAccessibleInterface(item)
    if face is None:
        return None, "", ""
    return face.role(), face.text(QAccessible.Text.Name), face.text(QAccessible.Text.Description)


def plain(text):
    """Without the invisible marks that keep writing directions apart."""
    return text.replace("\u2068", "").replace("\u2069", "")


class Driver:
    def __init__(self, panel, worker):
        self.panel = panel
        self._worker = worker

    @property
    def window(self):
        return self.panel.scene.window

    def singleton(self, name):
        return self.panel.scene.engine.singletonInstance("Kit", name)

    def call(self, method, **arguments):
        """Ask the daemon directly."""
        return self.run(self.panel.link.call(method, **arguments))

    def run(self, coroutine):
        return self._worker.submit(coroutine).result()

    def items(self, root=None):
        """Every visible item, in reading order."""
        found, waiting = [], [root or self.window.contentItem()]
        while waiting:
            item = waiting.pop()
            if item.isVisible() and item.opacity() > 0:
                found.append(item)
                waiting += reversed(item.childItems())
        return found

    def controls(self, name, about=""):
        """With `about`, only those whose description holds it. An open dialog or menu hides the page."""
        popups = [item for item in self.items() if item.inherits("QQuickPopupItem") and item.hasActiveFocus()]
        return [
            item
            for item in self.items(popups[-1] if popups else None)
            if item.inherits("QQuickControl") or item.activeFocusOnTab()
            for role, called, description in [described(item)]
            if role in CONTROLS
            and name in (None, called)
            and about in plain(description)
            and item.isEnabled()
        ]

    def named(self, name):
        return [item for item in self.items() if described(item)[1] == name]

    def find(self, name, about=""):
        """The first enabled control of that name. Long lists are made as they scroll, so this scrolls."""
        return self._seek(lambda: next(iter(self.controls(name, about)), None), f"a control named {name!r}")

    def click(self, name, about=""):
        self.settle()
        item = self.find(name, about)
        self._reveal(item)
        centre = item.mapToScene(QPointF(item.width() / 2, min(item.height() / 2, 16))).toPoint()
        QTest.mouseClick(self.window, Qt.MouseButton.LeftButton, pos=centre)
        self.settle()

    def choose(self, name, option):
        """Pick from the menu that a control opens."""
        self.click(name)
        self.click(option)

    def fill(self, name, text):
        """Replace what a field holds, by typing."""
        self.find(name).forceActiveFocus()
        self.press("Ctrl+A", "Backspace")
        for letter in text:
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                QCoreApplication.sendEvent(
                    self.window, QKeyEvent(kind, 0, Qt.KeyboardModifier.NoModifier, letter)
                )
        self.settle()

    def press(self, *keys, settle=True):
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(self.window, chord.key(), chord.keyboardModifiers())
            if settle:
                self.settle()

    def tab_to(self, name):
        for _ in range(50):
            self.press("Tab", settle=False)
            if self.focused() == name:
                return
        raise AssertionError(f"Tab never reached {name!r}")

    def scroll_to_end(self):
        """Until nothing more is made."""
        until(lambda: all(item.property("item") for item in self.items() if item.property("asynchronous")))
        for view in self.views():
            height = None
            while height != (height := view.property("contentHeight")):
                view.scrollTo(1e9)
                self.settle()

    def focused(self):
        return described(self.window.activeFocusItem())[1]

    def open(self, page, **properties):
        """As `Shell.open`."""
        self.singleton("Shell").opened.emit(page, properties)
        self.settle()

    def texts(self):
        return [
            plain(text)
            for item in self.items()
            if item.inherits("QQuickText") and (text := item.property("text"))
        ]

    def rows(self):
        """The names of a list's headings and rows in view, from the top."""
        (view,) = (item for item in self.views() if item.inherits("QQuickListView"))
        placed = sorted(view.property("contentItem").childItems(), key=lambda item: item.y())
        lines = (
            next((each for each in self.items(item) if each.inherits("QQuickAbstractButton")), None)
            for item in placed
        )
        return [described(line)[1] for line in lines if line]

    def text_formats(self):
        texts = (
            item for item in self.items() if item.inherits("QQuickText") or item.inherits("QQuickTextEdit")
        )
        return {QQmlExpression(qmlContext(item), item, "textFormat").evaluate()[0] for item in texts}

    def shows(self, text):
        return any(text in shown for shown in self.texts())

    def wait_for_text(self, text):
        self._seek(lambda: self.shows(text), repr(text))

    def wait_until_gone(self, text):
        until(lambda: not self.shows(text))

    def unnamed(self):
        """The types of whatever takes input and has no accessible name or role."""
        return [
            item.metaObject().className()
            for item in self.items()
            if item.activeFocusOnTab() and not (described(item)[1] and described(item)[0] in CONTROLS)
        ]

    def settle(self):
        """Until quick calls are answered and the layout has caught up. A slow call is not waited for."""
        daemon = self.singleton("Daemon")
        calm = 0
        for _ in range(100):
            spin()
            time.sleep(0.004)
            calm = 0 if daemon.property("underWay") else calm + 1
            if calm == 5:
                return

    def screenshot(self, path):
        self.settle()
        assert self.window.grabWindow().convertToFormat(QImage.Format.Format_RGB32).save(str(path), "png", 0)

    def views(self):
        return [item for item in self.items() if item.inherits("QQuickFlickable")]

    def _reveal(self, item):
        view = item.parentItem()
        while view and not view.inherits("QQuickFlickable"):
            # What lies above and below a list scrolls with it, from outside it.
            view = (view.inherits("QQuickRectangle") and view.property("view")) or view.parentItem()
        if view:
            top = item.mapToItem(view, QPointF(0, 0)).y()
            if not 0 <= top <= view.height() - 120:
                view.scrollTo(view.property("contentY") + top - view.height() / 3)
                self.settle()

    def _seek(self, look, what):
        def look_or_scroll():
            if found := look():
                return found
            for view in self.views():
                view.scrollTo(view.property("contentY") + view.height() / 2)
            if self.singleton("Daemon").property("underWay"):
                self.settle()  # Far cheaper than looking again and again.
            return None

        try:
            return until(look_or_scroll)
        except AssertionError:
            raise AssertionError(f"The panel never showed {what}. It shows {self.texts()}") from None


@contextmanager
def open_panel(open_client=Client.open, *, welcomed=True):
    """Needs a QApplication."""
    worker = Worker()
    panel = Panel(worker, open_client)
    driver = Driver(panel, worker)
    try:
        panel.link.start()
        until(lambda: panel.link.condition != "connecting")
        if welcomed and panel.link.latest.get("first_run"):
            driver.call("Welcomed")
            until(lambda: not panel.link.latest["first_run"])
        panel.show()
        until(driver.window.isActive)
        driver.settle()
        yield driver
    finally:
        panel.close()
        worker.stop()
