"""The main job: notifications in, a cited digest on screen, and what can be done with an entry."""

from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QGuiApplication

from tests.support.daemon import omadigest
from tests.support.panel import PLAIN_TEXT, until
from tests.support.web import Site, serving

PULL = "https://github.com/acme/shop/pull/482"


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(url.toString())


def only_open_entry(panel):
    (entry,) = panel.call("Open")["entries"]
    return entry


def test_three_apps_make_one_entry_that_leads_to_its_sources(send, panel):
    send("Slack", "[acme] from Mira", f"can you review {PULL} today?")
    send("Thunderbird", "Mira Holt", f"Review requested: Retry card payments {PULL}")
    send("Discord", "Theo", f"left two comments on {PULL}")
    send("Signal", "Noor", "dinner at the usual place?")
    send("KeePassXC", "KeePassXC", "Entry for bank copied", heard=False)

    panel.click("Digest now")
    panel.click(only_open_entry(panel)["headline"])
    for source in ("can you review", "Review requested: Retry card payments", "left two comments"):
        panel.wait_for_text(source)

    panel.click("Why this?")
    panel.wait_for_text("It cites 3 notifications")
    assert "acme/shop#482" in panel.texts()

    browser = Browser()
    QDesktopServices.setUrlHandler("https", browser, "open")
    try:
        panel.click("Open on github.com")
        until(lambda: browser.opened)
    finally:
        QDesktopServices.unsetUrlHandler("https")
    assert browser.opened == [PULL]

    panel.click("The rest", about="Signal 1")
    panel.wait_for_text("Only counted")
    assert not panel.shows("dinner")
    assert not panel.shows("KeePassXC")

    panel.click("Copy as Markdown")
    panel.wait_for_text("Copied as Markdown")
    assert "Signal 1" in QGuiApplication.clipboard().text()

    panel.choose("Delete digest", "Delete")
    panel.wait_for_text("Nothing needs you")
    assert panel.call("DigestList")["total"] == 0


def test_what_is_new_and_what_is_still_open_are_one_ranked_list(send, panel):
    send("PagerDuty", "TRIGGERED: checkout 5xx", "Error rate is above 20%", "--urgency=critical")
    panel.call("Digest")
    panel.click("Digest now")
    panel.wait_for_text("Nothing new")
    panel.wait_for_text("checkout 5xx")

    send("Slack", "[acme] from Theo", "could you approve my leave?")
    panel.press("Ctrl+N")
    panel.wait_for_text("approve my leave")
    assert panel.rows() == ["Needs you", *(entry["headline"] for entry in panel.call("Open")["entries"])]
    assert "checkout 5xx" in panel.rows()[1]


def test_a_row_under_the_rest_can_be_corrected(send, panel):
    send("Slack", "[acme] in #random", "Dana: the cake is in the kitchen")
    panel.click("Digest now")
    panel.click("The rest")
    panel.click("Slack")
    panel.click("Needs me", about="cake")
    until(lambda: panel.rows()[:1] == ["Needs you"])
    assert "cake" in only_open_entry(panel)["headline"]
    panel.click("Undo")
    until(lambda: panel.call("Open")["entries"] == [])


def test_an_old_digest_keeps_its_rows_when_they_are_done(send, panel):
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    panel.open("digest", target=panel.call("Digest")["id"])
    panel.wait_for_text("the invoice")
    panel.press("e")
    panel.wait_for_text("You marked it done")
    assert panel.rows() == ["Needs you", "Mira: can you send me the invoice?"]


def test_a_digest_below_a_full_list_is_one_press_away(daemon, panel):
    for number in range(12):
        daemon.call("Push", app=f"job{number}", title=f"Job {number} failed", body="It wrote nothing. " * 9)
    title = daemon.call("Digest")["title"]
    panel.find("Digests")
    panel.click("Digests")
    assert panel.focused() == title


def test_an_entry_counts_down_to_its_event(daemon, panel):
    starts = datetime.now(UTC) + timedelta(hours=5, minutes=30)
    daemon.call("Push", title="Retro", category="meeting", event_at=starts.isoformat())
    panel.wait_for_text("Prep in 5 h")


def test_markup_shows_as_text_and_loads_nothing(daemon, panel):
    with serving(Site()) as server:
        markup = f'<b>bold</b> <img src="{server.url}/pixel.png">'
        # Twice escaped, so that the tags are still there after the daemon has removed markup.
        escaped = markup.replace("<", "&lt;")
        omadigest(
            "push", markup, "--app", "<h1>ci</h1>", "--body", escaped, "--category", "failure", check=True
        )
        panel.click("Digest now")
        panel.click(only_open_entry(panel)["headline"])
        for page in (None, "timeline", "privacy", "now"):
            if page:
                panel.open(page)
            panel.wait_for_text("<")
            assert panel.text_formats() == {PLAIN_TEXT}
        assert server.requests == []


def test_only_web_links_open(alone):
    browser = Browser()
    for scheme in ("file", "javascript", "http"):
        QDesktopServices.setUrlHandler(scheme, browser, "open")
    try:
        for link in ("file:///tmp/notes.txt", "javascript:alert(1)", "http:no-host", "http://example.com/"):
            alone.panel.host.openLink(link)
    finally:
        for scheme in ("file", "javascript", "http"):
            QDesktopServices.unsetUrlHandler(scheme)
    assert browser.opened == ["http://example.com/"]
