"""Child processes for the panel's benchmark. Each prints a line of JSON when it has something to report."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

EMPTY_WINDOW = b"import QtQuick\nWindow { width: 440; height: 680; visible: true }"


def report_first_frame(window: Any) -> None:
    def report() -> None:
        window.frameSwapped.disconnect(report)
        print(json.dumps(time.process_time()), flush=True)

    window.frameSwapped.connect(report)


def empty() -> None:
    from PySide6.QtGui import QGuiApplication
    from PySide6.QtQml import QQmlApplicationEngine
    from PySide6.QtQuick import QQuickWindow

    application = QGuiApplication([])
    engine = QQmlApplicationEngine()
    engine.loadData(EMPTY_WINDOW)
    (window,) = (root for root in engine.rootObjects() if isinstance(root, QQuickWindow))
    report_first_frame(window)
    application.exec()


def panel() -> None:
    """`omadigest panel` itself, with an ear on its window."""
    from omadigest.app.entry import main
    from omadigest.panel.window import Scene

    make = Scene.__init__

    def make_and_listen(scene: Scene, *arguments: Any) -> None:
        make(scene, *arguments)
        report_first_frame(scene.window)

    Scene.__init__ = make_and_listen  # type: ignore[assignment,method-assign]
    sys.argv[1:] = ["panel"]
    main()


def pages() -> None:
    """Seconds from asking for each page to the first frame that has its content."""
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from tests.support.panel import open_panel

    application = QApplication([])
    with open_panel() as driver:
        daemon = driver.singleton("Daemon")
        shell = driver.singleton("Shell")

        def timed(act: Callable[[], object]) -> float:
            driver.settle()
            loop = QEventLoop(application)

            def framed() -> None:
                if daemon.property("underWay"):
                    driver.window.update()
                else:
                    loop.quit()

            driver.window.frameSwapped.connect(framed)
            start = time.perf_counter()
            act()
            loop.exec()
            driver.window.frameSwapped.disconnect(framed)
            return time.perf_counter() - start

        first = driver.call("Triage")["rows"][0]["id"]

        def finish_one() -> None:
            driver.call("Done", id=first)
            while not daemon.property("underWay"):
                application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            driver.window.update()

        events = driver.call("Timeline")["events"]
        longest = max(driver.call("DigestList")["digests"], key=lambda digest: digest["entries"])
        routes = {
            "timeline": {},
            "thread": {"thread": max(events, key=lambda event: event["thread_size"])["thread"]},
            "digest": {"target": longest["id"]},
            **{
                name: {}
                for name in ("settings", "behavior", "privacy", "templates", "sources", "model", "data")
            },
            "now": {},
        }
        seconds = {}
        for route, properties in routes.items():
            shell.wentBack.emit()
            seconds[route] = timed(lambda: shell.opened.emit(route, properties))  # noqa: B023
        seconds["refresh after Done"] = timed(finish_one)
        driver.panel.toggle()
        seconds["reopening"] = timed(driver.panel.toggle)
    print(json.dumps(seconds), flush=True)


if __name__ == "__main__":
    {"empty": empty, "panel": panel, "pages": pages}[sys.argv[1]]()
