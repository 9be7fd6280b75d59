import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from omadigest.core import limits
from tests.support.panel import until


def test_older_events_load_on_scroll_and_a_change_keeps_the_place(demo):
    cursor = demo.call("Timeline")["cursor"]
    oldest = demo.call("Timeline", cursor=cursor)["events"][-1]
    demo.click("Timeline")
    assert not demo.shows(oldest["summary"])
    demo.wait_for_text(oldest["summary"])

    (view,) = demo.views()
    place = view.property("contentY")
    demo.call("Seen")
    demo.settle()
    assert view.property("contentY") == place > 0

    demo.call("Forget", all=True)
    demo.wait_for_text("Nothing remembered yet")
    assert not demo.shows(oldest["summary"])


def test_search_leads_to_a_thread_and_memory_opens_into_halves(demo):
    demo.click("Timeline")
    demo.fill("Search the timeline", "zeppelin")
    demo.wait_for_text("No matches")
    demo.fill("Search the timeline", "PAY-311")
    found = demo.call("Search", text="PAY-311")["results"][0]
    demo.click(found["subject"], about=found["summary"])
    for event in demo.call("Timeline", thread=found["thread"])["events"]:
        demo.wait_for_text(event["summary"])

    demo.click("Back")
    demo.click("Clear search")
    demo.click("Memory")
    span = max(demo.call("Memory")["spans"], key=lambda span: span["episodes"])
    demo.click(None, about=span["summary"])
    for half in demo.call("Memory", zoom=span["id"])["spans"]:
        until(lambda half=half: half["summary"] in demo.texts())


def test_an_open_span_loses_what_is_erased(daemon, panel):
    def largest(**arguments):
        return max(daemon.call("Memory", **arguments)["spans"], key=lambda span: span["episodes"])

    for number in range(4 * limits.COVER_NODES):
        daemon.call("Push", app=f"job{number}", title=f"Task {number} failed")
    panel.click("Timeline")
    panel.click("Memory")
    span = largest()
    panel.click(None, about=span["summary"])
    title, number = re.search(r"(Task (\d+) failed)", largest(zoom=span["id"])["summary"]).groups()
    panel.wait_for_text(title)

    daemon.call("Forget", app=f"job{number}")
    panel.wait_until_gone(title)


def click_on_text(panel, text):
    """`click` finds only controls."""
    panel.wait_for_text(text)
    panel.settle()
    item = next(
        item for item in panel.items() if item.inherits("QQuickText") and text in item.property("text")
    )
    centre = item.mapToScene(item.boundingRect().center()).toPoint()
    QTest.mouseClick(panel.window, Qt.MouseButton.LeftButton, pos=centre)
    panel.settle()


def test_a_click_on_an_event_that_leads_nowhere_does_nothing(daemon, panel):
    daemon.call("Push", title="Nightly backup failed", app="cron")
    event = until(lambda: daemon.call("Timeline")["events"])[0]
    assert not event["digest"]
    panel.open("thread", thread=event["thread"])
    click_on_text(panel, "Nightly backup failed")
    assert daemon.call("DigestList")["total"] == 0
    assert panel.shows("Thread")


def test_a_span_of_one_event_does_not_open(daemon, panel):
    daemon.call("Push", title="Nightly backup failed", app="cron")
    (span,) = until(lambda: daemon.call("Memory")["spans"])
    panel.click("Timeline")
    panel.click("Memory")
    click_on_text(panel, span["summary"])
    assert panel.texts().count(span["summary"]) == 1
