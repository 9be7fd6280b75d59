"""The first run."""

import getpass

import pytest

from omadigest.adapters import paths
from omadigest.adapters.setup import layout, systemd
from tests.support.daemon import write_config
from tests.support.panel import described, open_panel, until

QUESTIONS = ("call you?", "matters most?", "only counted?", "How quiet", "gets through?", "Ready for a test?")
OWN_SETTINGS = """\
names = ["sam", "sk"]  # as at work
schedule = ["08:15"]

[quiet]
pass_through = ["calls"]
always_people = ["Ilse"]
"""


@pytest.fixture
def first(daemon, qapp):
    with open_panel(welcomed=False) as driver:
        yield driver


def go_to(panel, question):
    panel.click("Get started")
    for _ in range(QUESTIONS.index(question)):
        panel.click("Next")
    panel.wait_for_text(question)


def tiers(daemon):
    return {person["name"]: person["tier"] for person in daemon.call("People")["people"]}


def test_passing_every_step_by_keyboard_changes_no_file_and_ends_on_the_test(dunst, daemon, first):
    def files():
        return {path: path.read_bytes() for path in paths.config_folder().rglob("*") if path.is_file()}

    write_config("settings.toml", OWN_SETTINGS)
    write_config("privacy.toml", '[apps]\nslack = "share"\n')
    until(lambda: daemon.call("Settings")["names"] == ["sam", "sk"])
    before = files()
    first.wait_for_text("Nothing leaves this machine")
    for question in QUESTIONS:
        first.press("Return")
        first.wait_for_text(question)
        assert first.unnamed() == []
    first.press("Return")
    first.wait_for_text("mark this test as done")
    assert not daemon.call("Status")["first_run"]
    assert files() == before
    assert not layout.autostart().path.exists()


def test_typing_answers_a_question_without_a_click_in_its_field(daemon, first):
    go_to(first, "call you?")
    for key in ("N", "K", "Return"):
        first.press(key)
    until(lambda: [name.lower() for name in daemon.call("Settings")["names"]] == ["sam", "nk"])


def test_the_name_that_is_mentioned_is_offered_and_joins_those_that_are_set(send, daemon, first):
    send("Slack", "[acme] in #eng", "Mira: @Noor can you review the refund fix?")
    go_to(first, "call you?")
    first.wait_for_text("Named in 1 message")
    first.find(f"I am {getpass.getuser()}")
    first.click("I am Noor")
    first.wait_until_gone("Named in 1 message")
    first.fill("Add a name", "nk")
    first.click("Next")
    until(lambda: daemon.call("Settings")["names"] == ["sam", "Noor", "nk"])
    first.click("Skip all")
    first.wait_for_text("review the refund fix")


def test_vips_are_picked_or_typed_and_a_typed_one_is_not_lost_to_next(send, daemon, first):
    go_to(first, "matters most?")
    first.wait_for_text("Nobody has written yet")
    first.fill("Name of a VIP", "Ilse")
    first.click("Next")
    send("Slack", "[acme] in #builds", "deploybot: Deployed ledger to staging")
    send("Slack", "[acme] from Mira", "lunch?")
    first.click("Mira")
    assert not first.shows("deploybot")
    until(lambda: tiers(daemon) == {"Ilse": "vip", "Mira": "vip", "deploybot": "normal"})
    first.click("Ilse")
    until(lambda: tiers(daemon) == {"Ilse": "normal", "Mira": "vip", "deploybot": "normal"})


def test_counting_an_app_asks_before_it_erases(send, daemon, first):
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    go_to(first, "only counted?")
    first.click("Only count Slack")
    first.wait_for_text("1 person")
    first.click("Erase and change")
    first.wait_for_text("Only counted")
    first.fill("App to only count", "Discord")
    first.press("Return")
    first.find("Only count Discord")
    assert {app["mode"] for app in daemon.call("Privacy")["apps"]} == {"count"}


def test_batch_asks_in_plain_words_before_it_changes_the_server(dunst, daemon, first):
    go_to(first, "How quiet")
    first.click("Batch")
    first.wait_for_text("one rule hides popups")
    assert not first.shows("skip_display")
    first.click("Show the exact change")
    first.wait_for_text("skip_display")
    first.click("Allow")
    first.click("Got it")
    assert daemon.call("Status")["mode"] == "batch"
    first.click("Next")
    first.click("Login codes")
    first.fill("Add an app", "Zoom")
    first.press("Return")
    quiet = daemon.call("Settings")["settings"]["quiet"]
    assert (quiet["pass_through"], quiet["always_apps"]) == (
        ["calls", "prompts", "levels", "agents"],
        ["Zoom"],
    )


def test_it_runs_again_from_settings_and_a_failed_test_says_why(daemon, panel, monkeypatch):
    monkeypatch.setattr(systemd, "is_installed", lambda: False)
    panel.open("settings")
    panel.click("Run the setup again")
    go_to(panel, "Ready for a test?")
    panel.click("Start at login")
    until(lambda: "In the tray" in described(panel.find("Start at login"))[2])
    assert layout.autostart().path.exists()
    panel.click("Send test")
    panel.wait_for_text("No notification server took it")
    panel.click("Skip test")
    panel.wait_for_text("Nothing needs you")
