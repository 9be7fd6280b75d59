"""Working through the Now list."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtQml import QQmlExpression, qmlContext
from PySide6.QtTest import QTest

from tests.daemon.test_going import QUICK, Phone
from tests.support.panel import described, plain, until
from tests.support.popups import notify

TROUBLES = (
    *("Backup stopped", "Certificate expired", "Cedar disk full", "Deploy rolled back", "Queue stuck"),
    *("Replica behind", "Invoice bounced", "Printer jammed", "Token revoked", "Mirror unreachable"),
    *("Export truncated", "Sensor silent", "Licence lapsed", "Cache corrupt", "Webhook refused"),
    *("Index missing", "Quota exceeded", "Tunnel dropped", "Fan stalled", "Upload rejected"),
)
LATE = "Checkout down"


def fail(daemon, title, **more):
    daemon.call("Push", app=title.split()[0].lower(), title=title, category="failure", **more)


def open_ones(panel):
    return [entry["headline"] for entry in panel.call("Open")["entries"]]


@pytest.fixture
def fill(daemon, panel):
    """Gives the list that many rows, and returns their names from the top."""

    def fill_with(count):
        for title in TROUBLES[:count]:
            fail(daemon, title)
        names = open_ones(panel)
        assert len(names) == count
        until(lambda: panel.rows()[1:4] == names[:3])
        panel.press("Home")
        return names

    return fill_with


def top_of(panel, name):
    return panel.find(name).mapToScene(QPointF(0, 0)).y()


def test_twenty_entries_are_cleared_in_at_most_25_keys(fill, panel):
    fill(20)
    panel.press("n", "s", "3")
    # As fast as they can come, with no wait for the daemon.
    panel.press(*"e" * 18, settle=False)
    panel.wait_for_text("Nothing needs you")
    panel.wait_for_text("18 things handled today")
    assert panel.rows() == ["Snoozed", "Handled"]
    assert open_ones(panel) == []


def test_nine_rows_fit(fill, panel):
    names = fill(12)
    assert top_of(panel, names[9]) <= panel.window.height()


def test_the_cursor_moves_on_and_undo_goes_back_several_steps(fill, panel):
    names = fill(5)
    panel.press("j", "e")
    assert panel.focused() == names[2]
    panel.press("s", "6")
    panel.wait_for_text("Snoozed until")
    (asleep,) = (each for each in panel.call("Open", all=True)["entries"] if each["snoozed_until"])
    assert datetime.fromisoformat(asleep["snoozed_until"]) > datetime.now(UTC) + timedelta(days=29)
    assert panel.focused() == names[3]
    panel.press("n")
    assert panel.focused() == names[4]

    for step, name in (("Not for me", names[3]), ("Snooze", names[2]), ("Done", names[1])):
        panel.press("z")
        panel.wait_for_text(f"Undid {step}: {name}")
        until(lambda: panel.focused() == name)  # noqa: B023
    assert open_ones(panel) == names
    panel.press("z")
    panel.wait_for_text("There is nothing to undo.")


def test_a_critical_entry_outlasts_not_for_me_and_keeps_the_cursor(daemon, fill, panel):
    names = fill(2)
    fail(daemon, LATE, urgency="critical")
    until(lambda: LATE in panel.rows())
    panel.press("Home", "n")
    panel.wait_for_text("It stays open")
    until(lambda: panel.focused() == LATE)
    panel.press("e")
    until(lambda: open_ones(panel) == names)


def test_a_key_held_down_closes_one_row(fill, panel):
    names = fill(3)
    for repeats in (False, True, True):
        key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_E, Qt.KeyboardModifier.NoModifier, "e", repeats)
        QCoreApplication.sendEvent(panel.window, key)
    panel.settle()
    assert open_ones(panel) == names[1:]


def test_unselecting_the_last_row_ends_the_selection(fill, panel):
    fill(2)
    panel.press("x")
    panel.wait_for_text("1 selected")
    panel.press("x")
    assert not panel.shows("selected")


def test_selected_rows_go_together_and_come_back_together(fill, panel):
    names = fill(5)
    panel.press("x", "j", "j", "Shift+J")
    panel.wait_for_text("3 selected")
    panel.click("Done", about="selected")
    panel.wait_for_text("Done: 3 entries")
    assert open_ones(panel) == [names[1], names[4]]
    panel.press("z")
    panel.wait_for_text("Undid Done: 3 entries")
    panel.press("Ctrl+A", "Escape", "Ctrl+A", "n")
    panel.wait_for_text("Nothing needs you")
    panel.press("z")
    until(lambda: open_ones(panel) == names)


def test_the_filter_narrows_the_list_and_finds_what_was_handled(fill, panel):
    names = fill(6)
    panel.press("e", "/")
    panel.fill("Filter", "full CÉDAR")
    assert panel.rows() == ["To do", "Cedar disk full"]
    panel.press("Return", "e")
    until(lambda: panel.rows() == ["Handled", "Cedar disk full"])
    panel.press("/")
    panel.fill("Filter", "zebra")
    panel.wait_for_text("Nothing here matches")
    assert len(open_ones(panel)) == 4
    panel.press("Escape")
    assert panel.rows() == ["To do", *(name for name in names[1:] if "Cedar" not in name), "Handled"]
    assert panel.window.isVisible()


def test_a_handled_row_says_why_and_reopens(fill, panel):
    (name,) = fill(1)
    panel.click("Done", about=name)
    panel.click("Handled")
    panel.wait_for_text("You marked it done")
    panel.press("j")
    panel.click("Reopen")
    until(lambda: panel.rows() == ["To do", name])
    panel.press("z")
    panel.wait_for_text("Undid Reopen")
    assert open_ones(panel) == []


def test_a_snooze_can_be_typed_and_ended(fill, panel):
    names = fill(2)
    panel.press("s", "7")
    panel.fill("Snooze until", "someday")
    panel.press("Return")
    panel.wait_for_text("is not a time")
    until(lambda: panel.rows() == ["To do", *names])
    panel.press("Home", "s", "7")
    panel.fill("Snooze until", "3d")
    panel.press("Return")
    until(lambda: panel.rows() == ["To do", names[1], "Snoozed"])
    panel.press("j", "Return", "j", "Shift+E")
    until(lambda: sorted(panel.rows()) == sorted(["To do", *names]))


def test_a_row_opens_to_its_reasons_and_corrections(send, panel):
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    name = "Mira: can you send me the invoice?"
    panel.click(name)
    panel.click("Urgent")
    until(lambda: panel.rows() == ["Now", name])
    panel.press("w")
    until(lambda: panel.rows() == ["People waiting", name])
    panel.press("Right")
    panel.click("Why this?")
    panel.wait_for_text("You marked it as able to wait.")
    assert panel.unnamed() == []
    panel.choose("More actions", "Send to agent")
    panel.wait_for_text("No agent is set up")


def test_a_mute_is_one_of_the_steps_that_undo_takes_back(send, panel):
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    send("Slack", "[acme] from Theo", "could you approve my leave?")
    panel.wait_for_text("approve my leave")
    panel.press("Home", "e", ".")
    panel.click("Mute Mira")
    panel.wait_for_text("Nothing needs you")
    panel.press("z")
    until(lambda: len(open_ones(panel)) == 1)
    assert panel.call("Rules")["rules"] == []
    panel.press("z")
    panel.wait_for_text("Undid Done: Theo")


@pytest.mark.parametrize("count", [3, 16])
@pytest.mark.parametrize("hand", ["pointer", "keys"])
def test_a_row_that_arrives_does_not_move_the_one_in_use(daemon, fill, panel, hand, count):
    names = fill(count)
    panel.press("j")
    held = names[1]
    if hand == "pointer":
        held = names[2]
        QTest.mouseMove(panel.window, panel.find(held).mapToScene(QPointF(200, 30)).toPoint())
        panel.settle()
    row, top = panel.find(held), top_of(panel, held)
    fail(daemon, LATE, urgency="critical")
    until(lambda: panel.controls("New above"))
    assert (panel.find(held), top_of(panel, held), panel.focused()) == (row, top, names[1])
    panel.click("New above")
    assert panel.rows()[1] == LATE
    assert top_of(panel, LATE) > 0


def test_a_row_is_marked_new_until_the_panel_has_shown_it(daemon, fill, panel):
    def is_new(name):
        return plain(described(panel.find(name))[2]).startswith("New")

    (name,) = fill(1)
    assert is_new(name)
    panel.panel.toggle()
    until(lambda: datetime.now(UTC).timestamp() > panel.singleton("Shell").property("leftAt") / 1000 + 1)
    fail(daemon, LATE)
    panel.panel.toggle()
    assert (is_new(LATE), is_new(name)) == (True, False)


def test_a_row_has_the_icon_of_its_installed_app(send, home, panel):
    picture = QImage(32, 32, QImage.Format.Format_RGB32)
    picture.fill(0xFF00FF)
    (home / "data/applications").mkdir(parents=True)
    picture.save(str(home / "slack.png"))
    (home / "data/applications/slack.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Slack\nExec=true\nIcon={home}/slack.png\n"
    )
    send("Thunderbird", "Odile Marsh", "Could you sign this today?", f"--icon={home}/slack.png")
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    panel.wait_for_text("the invoice")
    drawn = {}
    for name in open_ones(panel):
        spot = panel.find(name).mapToScene(QPointF(26, 24)).toPoint()
        drawn[name.partition(":")[0]] = panel.window.grabWindow().pixelColor(spot).name() == "#ff00ff"
    assert drawn == {"Mira": True, "Odile Marsh": False}


def test_a_reply_is_typed_in_the_row_and_kept_if_it_fails(dunst, panel):
    phone = panel.run(Phone().start())
    panel.run(notify(phone.connection, "KDE Connect", "Slack", f"Mira: Q&amp;A: {QUICK}"))
    until(lambda: any(row["can_reply"] for row in panel.call("Triage")["rows"]))
    panel.settle()
    panel.press("r")
    assert panel.focused() == "Reply"
    phone.message["replyId"] = "another"
    panel.press("y", "e", "s", "Return")
    panel.wait_for_text("nothing was sent")
    phone.message["replyId"] = "r-1"
    panel.press("Return")
    panel.wait_for_text("Nothing needs you")
    assert [text.lower() for _, text in phone.sent] == ["yes"]


def test_the_keys_are_listed_and_the_list_has_them_again_afterwards(fill, panel):
    names = fill(2)
    panel.press("?")
    panel.wait_for_text("Not for me")
    panel.press("Escape", "j")
    assert panel.focused() == names[1]


def test_five_hundred_entries_share_a_screenful_of_rows(panel):
    (view,) = panel.views()
    rows = [{"id": f"e{n}", "headline": f"Row {n}", "at": "2026-01-05T09:00:00Z"} for n in range(500)]
    shelf = {"id": "todo", "title": "To do", "count": 500, "rows": [row["id"] for row in rows]}
    answer = json.dumps({"shelves": [shelf], "rows": rows})
    QQmlExpression(qmlContext(view), view, f"triage.list.take({answer})").evaluate()
    made = set()
    for _ in range(60):
        panel.press("PgDown", settle=False)
        made.update(view.property("contentItem").childItems())
    assert panel.focused() == "Row 499"
    assert len(made) < 60
