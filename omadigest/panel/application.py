"""The Qt application around the panel: its identity, its renderer, and when it ends."""

import os
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.names import APP_ID
from omadigest.panel.instance import Mailbox
from omadigest.panel.link import OpenClient
from omadigest.panel.panel import Panel
from omadigest.panel.tray import APP_LOOK
from omadigest.panel.worker import Worker


def execute(worker: Worker, open_client: OpenClient, connection: Connection | None, mailbox: Mailbox) -> int:
    """Without a connection, the window is the whole program."""
    application = _application()
    application.setQuitOnLastWindowClosed(connection is None)
    panel = Panel(worker, open_client)
    panel.tray.quit.connect(application.quit)
    if connection:
        worker.spawn(panel.appearance.follow(connection))
        # Shown even with no tray in sight, as a bar often starts later than we do.
        panel.tray.icon.show()
        panel.link.statusChanged.connect(lambda: _welcome(panel))
    panel.link.start()
    mailbox.deliver_to(panel.summoned.emit)
    try:
        with _quitting_on_signals(application):
            return application.exec()
    finally:
        panel.close()


def _application() -> QApplication:
    # Text and rectangles need no GPU, and loading its driver would double the memory in use.
    os.environ.setdefault("QT_QUICK_BACKEND", "software")
    QApplication.setApplicationName("omadigest")
    QApplication.setApplicationDisplayName("OmaDigest")
    QApplication.setDesktopFileName(APP_ID)
    application = QApplication(["omadigest"])
    application.setWindowIcon(APP_LOOK.to_icon())
    return application


def _welcome(panel: Panel) -> None:
    """The first run explains itself, even when only the tray icon was asked for."""
    if panel.scene is None and panel.link.latest.get("first_run"):
        panel.show()


@contextmanager
def _quitting_on_signals(application: QApplication) -> Iterator[None]:
    """Python handles a signal only when it next runs, and an idle Qt loop never lets it."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        previous = signal.set_wakeup_fd(writer.fileno())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: application.exit(0))
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(previous)
