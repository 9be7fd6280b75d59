"""A scripted model drafts rules and templates for the real daemon."""

import json

import pytest

from omadigest.core.errors import OmaDigestError
from tests.support.daemon import omadigest_json
from tests.support.model import model_server

SENTENCE = "Slack should zip it concerning the zeppelin"
TEMPLATE = {
    "name": "Broken jobs",
    "instructions": "Say which job failed.",
    "sections": [{"title": "Failing", "takes": "needs_you"}, {"title": "Other"}],
}


@pytest.fixture
def server(daemon):
    with model_server() as started:
        daemon.call("SetModel", url=started.url, name="scripted")
        yield started


def test_the_model_gets_only_what_the_parser_leaves_and_stores_nothing(daemon, server):
    assert not daemon.call("CompileRule", text="mute Spotify")["by_model"]
    assert not server.requests
    server.says(json.dumps({"emit_attention_policy": {"action": "ignore", "terms": ["zeppelin"]}}))
    preview = omadigest_json("rules", "preview", SENTENCE)
    match = preview["draft"]["match"]
    assert (preview["by_model"], match["apps"], match["terms"]) == (True, ["slack"], ["zeppelin"])
    assert "zip" in preview["notes"][0]
    assert daemon.call("Rules")["rules"] == []
    assert len(daemon.call("AcceptRule", token=preview["token"])["rules"]) == 1

    server.says(json.dumps({"emit_attention_policy": {"action": "notify"}}))
    refused = daemon.call("CompileRule", text=SENTENCE)
    assert (refused["by_model"], refused["token"]) == (False, None)
    assert "draft was refused" in refused["notes"][-1]


def test_a_remote_drafter_sees_only_the_shared_examples(daemon, server):
    for app, job in (("cron", "backup"), ("cron", "rotation"), ("zqprivate", "zqsecret")):
        daemon.call("Push", title=f"The {job} job failed", app=app)
    (suggestion,) = daemon.call("Suggestions")["suggestions"]
    with pytest.raises(OmaDigestError, match="examples the model may read"):
        daemon.call("DraftTemplate", suggestion=suggestion["id"])
    daemon.call("SetPrivacy", app="cron", mode="share")
    server.says(json.dumps(TEMPLATE))
    document = daemon.call("DraftTemplate", suggestion=suggestion["id"])["document"]

    (request,) = server.requests
    assert b"backup" in request.raw
    assert b"zq" not in request.raw
    assert (document["name"], document["when"]) == ("Broken jobs", suggestion["document"]["when"])
    assert daemon.call("Suggestions")["suggestions"] == []
    assert "broken-jobs" not in [each["id"] for each in daemon.call("Templates")["templates"]]
