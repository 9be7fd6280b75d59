"""The Qt application around the panel: its identity, its renderer, and when it ends."""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from omadigest.adapters.bus.connection import Connection
from omadigest.adapters.bus.names import APP_ID
from omadigest.panel.instance import Mailbox
from omadigest.panel.link import OpenClient
from omadigest.panel.panel import Panel
from omadigest.panel.tray import APP_LOOK
from omadigest.panel.worker import Worker


def execute(worker: Worker, open_client: OpenClient, connection: Connection | None, mailbox: Mailbox) -> int:
    """With no tray, or no connection, the window is the whole program, and closing it quits."""
    application = _application()
    has_tray = QSystemTrayIcon.isSystemTrayAvailable
    application.setQuitOnLastWindowClosed(False)
    application.lastWindowClosed.connect(lambda: None if connection and has_tray() else application.exit(0))
    panel = Panel(worker, open_client, resident=connection is not None)
    panel.tray.quit.connect(application.quit)
    if connection:
        worker.spawn(panel.appearance.follow(connection))
        # Shown even with no tray in sight, as a bar often starts later than we do.
        panel.tray.icon.show()
        if sys.stdin and sys.stdin.isatty() and not has_tray():
            # Whoever typed the command would otherwise see nothing at all.
            mailbox.post(False, "")
    panel.link.start()
    try:
        with _quitting_on_signals(application):
            mailbox.deliver_to(panel.summoned.emit)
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
    application.setWindowIcon(APP_LOOK.to_icon(sizes=(64,)))
    return application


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
            # By a timer, because asking a loop to exit does nothing before it has started.
            signal.signal(number, lambda *_: QTimer.singleShot(0, application.exit))
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(previous)
