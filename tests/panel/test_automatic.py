"""Automatic quiet in the settings."""

from tests.support.panel import until


def test_switching_it_on_asks_for_the_servers_change_and_says_what_is_missing(dunst, daemon, panel):
    panel.open("quiet")
    panel.click("In meetings")
    panel.wait_for_text("Allow this change?")
    panel.click("Cancel")
    panel.click("Review")
    panel.click("Allow")
    panel.wait_until_gone("config is changed")
    panel.wait_for_text("no calendar is on")
    assert daemon.call("AutomaticQuiet")["meetings"]


def test_hours_are_added_and_removed(daemon, panel):
    panel.open("quiet")
    panel.click("Add hours")
    panel.fill("Quiet hours", "soon")
    panel.click("Save hours")
    panel.wait_for_text("Give a start")
    panel.fill("Quiet hours", "22-7")
    panel.click("Save hours")
    panel.click("Remove Batch on weekdays from 22:00 to 07:00")
    until(lambda: daemon.call("AutomaticQuiet")["hours"] == [])
