import time

import pytest

from tests.support.panel import until
from tests.support.sources import calendar, event, install_program
from tests.support.web import TOKEN, GitHub, serving


@pytest.fixture(autouse=True)
def no_gh(home, monkeypatch):
    install_program(home, monkeypatch, "gh", "exit 1")


def settings(panel):
    return panel.call("Settings")["settings"]


def test_a_calendar_is_added_checked_and_removed(panel, home):
    (home / "work.ics").write_bytes(calendar(event("a", "Planning", time.time() + 3600)))
    panel.open("sources")
    panel.click("Calendar")
    panel.fill("Add a calendar", "work.ics")
    panel.click("Add")
    panel.wait_for_text("whole path")
    panel.fill("Add a calendar", "~/work.ics")
    panel.click("Add")
    panel.click("Check")
    panel.wait_for_text("It works, and has 1 item.")
    assert panel.call("Items")["items"] == []

    panel.click("Read Calendar")
    until(lambda: panel.call("Items")["items"])
    panel.click("Tasks")
    until(lambda: settings(panel)["sources"]["calendar"]["categories"]["tasks"] is False)
    assert panel.unnamed() == []
    panel.click("Remove ~/work.ics")
    until(lambda: panel.call("Items")["items"] == [])


def test_the_digest_says_which_source_was_not_read(panel, home):
    panel.call("AddCalendar", location=str(home / "gone.ics"))
    panel.call("SetSetting", key="sources.calendar.enabled", value=True)
    until(lambda: panel.call("Status")["problems"])
    panel.open("digest")
    panel.wait_for_text("Nothing new")
    panel.wait_for_text("gone.ics) was not read")


def test_a_github_token_mends_the_source(gnome_keyring, panel):
    with serving(GitHub()) as github:
        panel.call("SetSetting", key="sources.github.url", value=github.url)
        panel.open("sources")
        panel.click("GitHub")
        panel.click("Read GitHub")
        panel.wait_for_text("There is no token")
        panel.fill("Token", TOKEN)
        panel.click("Save")
        until(lambda: panel.call("Status")["sources"] == {"github": "ok"})
        panel.wait_until_gone("There is no token")
        assert not panel.shows(TOKEN)


def test_the_agent_command_is_stored_as_a_list(panel):
    panel.open("sources")
    panel.fill("Agent command", "kitty --title 'My agent")
    panel.click("Save")
    panel.wait_for_text("A quote is not closed")
    panel.fill("Agent command", "kitty --title 'My agent' claude {prompt}")
    panel.click("Save")
    until(
        lambda: settings(panel)["agent"]["command"] == ["kitty", "--title", "My agent", "claude", "{prompt}"]
    )
    assert panel.unnamed() == []
