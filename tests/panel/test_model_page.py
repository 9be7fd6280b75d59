"""Settings → Model, with a scripted model on loopback."""

import json

import pytest

from tests.support.model import Reply, model_server


@pytest.fixture
def server():
    with model_server() as started:
        yield started


def test_a_model_is_set_up_checked_inspected_and_turned_off(gnome_keyring, daemon, panel, server):
    daemon.call("Push", title="Nightly backup failed", app="cron")
    panel.open("model")
    panel.click("Ollama")
    panel.fill("Address", server.url)
    panel.click("List models")
    panel.wait_for_text("no list of models")
    server.offers({"id": "other"}, {"id": "scripted", "shutdown_date": "2031-01-14"})
    panel.click("List models")
    panel.wait_for_text("Shuts down on 2031-01-14")
    panel.click("scripted")
    panel.click("Save")
    panel.wait_for_text("No app is shared")

    panel.fill("API key", "sk-invented")
    panel.click("Store")
    panel.wait_for_text("Key stored")
    server.says(Reply(status=429), '{"ready": true}')
    panel.click("Check")
    panel.wait_for_text("limiting requests")
    panel.click("Check")
    panel.wait_for_text("scripted answered in")
    panel.wait_for_text("This model shuts down on 2031-01-14")
    assert server.requests[-1].headers["Authorization"] == "Bearer sk-invented"

    panel.click("What would be sent")
    panel.wait_for_text("Nothing would be sent")
    daemon.call("SetPrivacy", app="cron", mode="share")
    panel.wait_for_text("Nightly backup failed")
    panel.press("Escape")
    panel.click("More options")
    assert panel.unnamed() == []
    panel.click("Turn off")
    panel.wait_for_text("You need no model")


def test_plain_http_needs_consent(daemon, panel):
    """Nothing is checked or pending, so the address is never contacted."""
    panel.open("model")
    panel.fill("Address", "http://models.example/v1")
    panel.fill("Model name", "any")
    panel.click("Save")
    panel.wait_for_text("can be read on the way")
    assert not daemon.call("Model")["enabled"]
    panel.click("Allow plain HTTP to another machine")
    panel.click("Save")
    panel.wait_for_text("Saved")
    assert daemon.call("Model")["allow_http"]


def test_the_editors_ask_the_model_only_on_a_click(daemon, panel, server):
    daemon.call("SetModel", url=server.url, name="scripted")
    server.says(
        json.dumps({"emit_attention_policy": {"action": "ignore", "unread_words": ["zonkly"]}}),
        json.dumps({"emit_attention_policy": {"action": "ignore"}}),
        json.dumps({"name": "Broken jobs", "sections": [{"title": "Failing"}]}),
    )
    panel.open("behavior")
    panel.fill("Describe a rule", "Slack should zip it zonkly")
    panel.find("Ask the model")
    assert not server.requests
    panel.click("Ask the model")
    panel.wait_for_text("The model could not explain every word. Not understood: zonkly")
    assert not panel.controls("Accept")
    panel.fill("Describe a rule", "Slack should zip it")
    panel.click("Ask the model")
    panel.wait_for_text("A model drafted this rule")
    panel.click("Accept")
    panel.wait_for_text("Rule saved")

    panel.open("template")
    panel.fill("Describe the template", "failed jobs first")
    panel.click("Ask the model")
    panel.click("Save")
    panel.wait_for_text("Template saved")
    assert "broken-jobs" in [each["id"] for each in daemon.call("Templates")["templates"]]
