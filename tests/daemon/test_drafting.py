"""A scripted model drafts rules and templates for the daemon's services."""

import asyncio
import json

import pytest

from omadigest.api.errors import OmaDigestError
from tests.support.daemon import omadigest, omadigest_json
from tests.support.model import model_server

SENTENCE = "Slack should zip it concerning the zeppelin"
TEMPLATE = {
    "name": "Broken jobs",
    "instructions": "Say which job failed.",
    "sections": [{"title": "Failing", "takes": "needs_you"}, {"title": "Other"}],
}


@pytest.fixture
async def server(call, exchange_in_process):
    with model_server() as started:
        await call("SetModel", url=started.url, name="scripted")
        yield started


async def test_a_remote_model_gets_a_sentence_only_on_request_and_stores_nothing(call, server):
    assert not (await call("CompileRule", text="mute Spotify"))["by_model"]
    assert (await call("CompileRule", text=SENTENCE))["model_offered"]
    assert "--ask-model" in (await asyncio.to_thread(omadigest, "rules", "preview", SENTENCE)).stderr
    assert not server.requests
    server.says(json.dumps({"emit_attention_policy": {"action": "ignore", "terms": ["zeppelin"]}}))
    preview = await asyncio.to_thread(omadigest_json, "rules", "preview", SENTENCE, "--ask-model")
    match = preview["draft"]["match"]
    assert (preview["by_model"], match["apps"], match["terms"]) == (True, ["slack"], ["zeppelin"])
    assert "zip" in preview["notes"][0]
    assert (await call("Rules"))["rules"] == []
    assert len((await call("AcceptRule", token=preview["token"]))["rules"]) == 1

    server.says(json.dumps({"emit_attention_policy": {"action": "notify"}}))
    refused = await call("CompileRule", text=SENTENCE, ask_model=True)
    assert (refused["by_model"], refused["token"]) == (False, None)
    assert "draft was refused" in refused["notes"][-1]


async def test_a_local_model_is_asked_at_once_and_its_wide_draft_has_no_token(call, server):
    await call("SetModel", url=server.url, name="scripted", local=True)
    server.says(json.dumps({"emit_attention_policy": {"action": "ignore", "apps": ["Slack"]}}))
    preview = await call("CompileRule", text="mute Slack except threads")
    assert (preview["by_model"], preview["token"]) == (True, None)
    assert preview["unread_words"] == ["except", "threads"]


async def test_a_remote_drafter_sees_only_the_shared_examples(call, server):
    for app, job in (("cron", "backup"), ("cron", "rotation"), ("zqprivate", "zqsecret")):
        await call("Push", title=f"The {job} job failed", app=app)
    (suggestion,) = (await call("Suggestions"))["suggestions"]
    with pytest.raises(OmaDigestError, match="examples the model may read"):
        await call("DraftTemplate", suggestion=suggestion["id"])
    await call("SetPrivacy", app="cron", mode="share")
    server.says(json.dumps(TEMPLATE))
    document = (await call("DraftTemplate", suggestion=suggestion["id"]))["document"]

    (request,) = server.requests
    assert b"backup" in request.raw
    assert b"zq" not in request.raw
    assert (document["name"], document["when"]) == ("Broken jobs", suggestion["document"]["when"])
    assert (await call("Suggestions"))["suggestions"] == []
    assert "broken-jobs" not in [each["id"] for each in (await call("Templates"))["templates"]]
