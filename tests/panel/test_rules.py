"""The rule editor, templates and suggestions, in the real window on a real daemon."""

import json

from tests.support.panel import until

SENTENCE = "Describe a rule"


def add(daemon, sentence):
    daemon.call("AcceptRule", token=daemon.call("PreviewRule", text=sentence)["token"])


def rules(daemon):
    return daemon.call("Rules")["rules"]


def test_a_typed_rule_shows_its_conflict_and_then_governs_a_notification(send, daemon, panel):
    add(daemon, "hold Slack")
    send("Slack", "[acme] from Mira", "lunch at noon?")
    panel.open("behavior")
    panel.fill(SENTENCE, "please mute Slack messages that say 'lunch'")
    panel.wait_for_text("Ignore notifications from Slack that say “lunch”")
    panel.wait_for_text("it would have muted 1 notification")
    panel.wait_for_text("Overlaps with “Hold notifications from Slack until the next digest”, which wins.")
    assert len(rules(daemon)) == 1

    panel.click("Let this win")
    panel.wait_for_text("This rule wins.")
    panel.click("Accept")
    panel.wait_for_text("Rule saved")

    send("Slack", "[acme] from Theo", "lunch is here")
    send("Slack", "[acme] from Ines", "the draft is ready")
    pending = {item["body"]: item["pending"] for item in daemon.call("Items")["items"]}
    assert pending == {"lunch at noon?": False, "lunch is here": False, "the draft is ready": True}
    panel.wait_for_text("Matched 2 times")
    assert panel.unnamed() == []


def test_chips_and_pickers_change_the_draft(send, daemon, panel):
    send("Slack", "[acme] in #general", "Dana: the printer is back")
    panel.open("behavior")
    panel.fill(SENTENCE, "raise Slack on Fridays for two weeks")
    panel.click("Remove on Fridays")
    panel.click("Show the form")
    panel.choose("Pick a channel", "#general")
    panel.wait_for_text("Raise notifications in #general in Slack, until")
    panel.choose("Add an exception", "From Dana")
    panel.find("Remove except from Dana")
    assert panel.unnamed() == []
    panel.click("Accept")
    panel.wait_for_text("days left")
    (rule,) = rules(daemon)
    assert (rule["match"]["places"], rule["unless"][0]["people"], rule["when"]) == (
        ["#general"],
        ["Dana"],
        None,
    )


def test_a_sentence_that_is_not_understood_whole_hides_nothing(daemon, panel):
    panel.open("behavior")
    panel.fill(SENTENCE, "mute Slack except threads")
    panel.wait_for_text("Not understood: except threads. The rule could hide more")
    assert not panel.controls("Accept")
    panel.press("Return")

    panel.fill(SENTENCE, "mute Slack except failures")
    panel.wait_for_text("Ignore notifications from Slack except failures")
    assert rules(daemon) == []
    panel.press("Return")
    panel.wait_for_text("Rule saved")


def test_rules_are_reordered_disabled_edited_and_deleted(daemon, panel):
    add(daemon, "mute Spotify")
    add(daemon, "mute Discord")
    panel.open("behavior")
    panel.choose("Change “Ignore notifications from Discord”", "Move up")
    until(lambda: rules(daemon)[0]["match"]["apps"] == ["discord"])
    panel.click("Use “Ignore notifications from Discord”")
    until(lambda: not rules(daemon)[0]["enabled"])

    panel.choose("Change “Ignore notifications from Spotify”", "Edit")
    panel.wait_for_text("matched nothing")
    panel.fill(SENTENCE, "mute VLC")
    panel.click("Accept")
    panel.choose("Change “Ignore notifications from Discord”", "Delete")
    panel.click("Delete")
    until(lambda: [rule["name"] for rule in rules(daemon)] == ["Ignore notifications from VLC"])


def test_editing_the_same_rule_again_keeps_it_in_the_editor(daemon, panel):
    add(daemon, "mute Spotify")
    panel.open("behavior")
    for _ in range(2):
        panel.choose("Change “Ignore notifications from Spotify”", "Edit")
        until(lambda: panel.find(SENTENCE).property("text") == "Ignore notifications from Spotify")
        panel.find("Remove spotify")


def test_an_entry_fills_the_editor_in(send, daemon, panel):
    send("Slack", "[acme] from Mira", "can you send me the figures?")
    (entry,) = daemon.call("Open")["entries"]
    panel.open("behavior", entry=entry["id"])
    panel.wait_for_text("Ignore notifications from Mira in Slack")
    panel.wait_for_text("muted 1 notification, which needed you")

    panel.find(SENTENCE).forceActiveFocus()
    panel.press("Ctrl+A")
    send("Slack", "[acme] from Mira", "could you approve my leave?")
    panel.wait_for_text("muted 2 notifications; 2 of them needed you")
    assert panel.find(SENTENCE).property("selectedText").startswith("Ignore notifications")


def test_an_entry_is_muted_from_its_menu_and_comes_back_with_undo(send, daemon, panel):
    send("Slack", "[acme] from Mira", "can you send me the figures?")
    (entry,) = daemon.call("Open")["entries"]
    panel.click(entry["headline"])
    panel.choose("More actions", "Mute Mira for today")
    panel.wait_for_text("Rule saved, and 1 entry muted")
    panel.wait_for_text("Muted popups still show")
    panel.click("Undo")
    until(lambda: not rules(daemon) and daemon.call("Open")["entries"])
    panel.click("Close them")
    until(lambda: daemon.call("Settings")["settings"]["quiet"]["close_muted"])


def test_three_like_corrections_lead_to_a_rule(send, daemon, panel):
    for author in ("Dana", "Leo", "Mira"):
        send("Slack", "[acme] in #general", f"{author}: the printer is broken again")
    for item in daemon.call("Items")["items"]:
        daemon.call("Correct", id=item["id"], verdict="not-for-me")
    (suggestion,) = daemon.call("Rules")["suggestions"]
    panel.open("now")
    panel.wait_for_text("One rule would replace 3 of your corrections: Mute #general")
    panel.open("behavior", suggested=json.dumps(suggestion["draft"]))
    panel.wait_for_text("would have muted 3 notifications")
    panel.click("Cancel")
    panel.wait_for_text("One rule would replace 3 of your corrections: Mute #general")
    panel.click("Preview")
    panel.wait_for_text("would have muted 3 notifications")
    panel.click("Accept")
    panel.wait_until_gone("One rule would replace")
    assert rules(daemon)[0]["match"]["places"] == ["#general"]


def test_a_template_is_changed_and_reset(daemon, panel):
    def first_section():
        (general,) = [each for each in daemon.call("Templates")["templates"] if each["id"] == "general"]
        return general["document"]["sections"][0]["title"]

    panel.open("templates")
    panel.click("General")
    panel.fill("Title of section 1", "Worth knowing")
    panel.wait_for_text('wo sections are called "Worth knowing"')
    panel.fill("Title of section 1", "Do these")
    assert panel.unnamed() == []
    panel.click("Save")
    panel.wait_for_text("Changed")
    assert first_section() == "Do these"

    panel.click("General")
    panel.click("Reset to the packaged template")
    panel.click("Reset")
    until(lambda: first_section() == "Needs you")


def test_a_suggestion_is_inspected_drafted_and_saved(send, daemon, panel):
    for job in ("lint", "docs", "wheel"):
        send("Buildkite", f"The {job} job failed")
    panel.wait_for_text("Suggestion: Buildkite failure report")
    panel.click("Inspect")
    panel.find("Hide examples")
    panel.click("Draft a template")
    panel.wait_for_text("New template")
    assert daemon.call("Suggestions")["suggestions"] == []
    assert daemon.call("Templates")["best"] == "general"

    panel.click("Save")
    panel.wait_for_text("Template saved")
    assert daemon.call("Templates")["best"] == "buildkite-failure-report"
