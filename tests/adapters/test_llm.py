"""The real `openai` package against a loopback server. Most cases skip the child, which costs a second."""

import asyncio
import gzip
import socket

import pytest

from omadigest.adapters.llm.endpoint import ModelError, ask, request_body
from omadigest.adapters.llm.key import Key, find_key, forget_key, store_key
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.llm.grounding.check import Flaw
from omadigest.core.llm.probe import PROBE
from omadigest.core.settings.model import ModelSettings
from tests.support.bus import eventually
from tests.support.model import (
    LOCAL,
    ModelWorld,
    Reply,
    completion,
    digest_of,
    model_server,
    search_for,
    told,
)
from tests.support.world import entries_of

ECHO = b'{"error": {"message": "cannot process: Northwind"}}'
GOOD = digest_of(told("g1", "Tomas needs the Northwind invoice export"))


@pytest.fixture
def server():
    with model_server() as started:
        yield started


@pytest.fixture
def settings(server, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", "sk-invented")
    return ModelSettings(url=server.url, name="scripted", local=True, key_env="MODEL_KEY")


async def review(settings):
    """A review with history, a request and a bystander, whose questions go to the server."""
    world = ModelWorld(model=settings.model_dump(), schedule=[])
    world.dm("Mira", "can you sign the lease?")
    world.deliver()
    world.dm("Tomas", "can you send me the invoice export for Northwind?")
    world.say("random", "Guest", "the payroll portal has moved")
    review_id = world.press_plus()
    while not world.outcome(review_id):
        try:
            world.answer(await ask(settings, world.asked[-1].question))
        except ModelError as error:
            world.broker.judge_failed(review_id, str(error), world.now)
            world.settle()
    return world, world.outcome(review_id)


def assert_builtin_told_it(world, digest):
    (entry,) = entries_of(digest)
    assert (entry["headline"], entry["by_model"]) == (
        "Tomas: can you send me the invoice export for Northwind?",
        False,
    )
    assert not world.pending
    assert "Northwind" not in world.note


@pytest.mark.usefixtures("exchange_in_process")
@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply(ECHO, 401), "refused the key"),
        (Reply(ECHO, 404), "no such model"),
        (Reply(ECHO, 429), "limiting requests"),
        (Reply(ECHO, 500), "error 500"),
        (Reply(ECHO, 400), "error 400"),
        (Reply(b"the request exceeds the available context size", 400), "max_bytes"),
        (Reply(b"{}"), "sent no answer"),
        (Reply(b"<html>Northwind</html>"), "sent no answer"),
        (completion(None), "sent no answer"),
        (
            Reply(gzip.compress(completion(GOOD).body), headers=[("Content-Encoding", "gzip")]),
            "sent no answer",
        ),
        (completion(None, "content_filter"), "declined"),
        (Reply(b'{"choices": [{"message": {"content": null, "refusal": "Not Northwind"}}]}'), "declined"),
        (Reply(b'{"error": {"code": "content_filter"}}', 400), "declined"),
        (completion(GOOD[:40], "length"), "cut off"),
        (completion("x" * 20 * limits.MODEL_REPLY_BYTES), "more than 256 KiB"),
        (Reply(b"x" * 20 * limits.MODEL_REPLY_BYTES, 500), "more than 256 KiB"),
        (completion("Northwind looks fine to me."), "not answer in JSON"),
        (completion(GOOD[:40]), "not answer in JSON"),
        (completion(digest_of(told("g7", "Northwind"))), "unknown source"),
        (
            completion(digest_of(told("g1", "Tomas needs the export"), told("g1", "Northwind"))),
            "split a group",
        ),
        (completion(digest_of(told("g1", "Tomas needs 14 invoice exports"))), Flaw.NUMBER),
        (completion(digest_of(told("g1", "Tomas needs the export at pay.example"))), Flaw.LINK),
        (completion(digest_of(told("g1", "The invoice export is fixed"))), Flaw.STATE),
        (completion(digest_of(told("g1", "Invoice export: the payroll portal has moved"))), Flaw.BORROWED),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_reply_still_gives_a_true_digest(server, settings, reply, reason):
    server.says(reply)
    world, digest = await review(settings)
    assert_builtin_told_it(world, digest)
    (explanation,) = [world.note] if world.note else world.broker.showing.corrections
    assert reason in explanation
    assert len(server.requests) == 1


@pytest.mark.usefixtures("exchange_in_process")
async def test_a_model_that_only_recalls_is_asked_five_times(server, settings):
    server.says(search_for("lease"))
    assert_builtin_told_it(*await review(settings))
    assert len(server.requests) == limits.RECALL_CALLS + 1
    roles = [message["role"] for message in server.requests[1].body["messages"]]
    assert roles == ["system", "user", "assistant", "user"]


@pytest.mark.usefixtures("exchange_in_process")
@pytest.mark.parametrize("status", [302, 307])
async def test_a_redirect_is_not_followed(server, settings, status):
    with model_server() as elsewhere:
        elsewhere.says(GOOD)
        server.says(Reply(status=status, headers=[("Location", f"{elsewhere.url}/chat/completions")]))
        world, digest = await review(settings)
    assert_builtin_told_it(world, digest)
    assert (elsewhere.requests, "redirect" in world.note) == ([], True)


@pytest.mark.parametrize("reply", [Reply(hangs=True), Reply(drips=True)], ids=["hang", "drip"])
async def test_the_deadline_ends_a_reply_that_never_does(server, settings, reply):
    server.says(reply)
    world, digest = await review(settings.model_copy(update={"local_seconds": 2}))
    assert_builtin_told_it(world, digest)
    assert "within 2 s" in world.note


async def test_cancelling_closes_the_connection(server, settings):
    asking = asyncio.create_task(ask(settings, PROBE))
    await eventually(lambda: server.requests)
    asking.cancel()
    await asyncio.wait([asking])
    await eventually(server.hung_up.is_set)


async def test_only_the_request_is_sent_whatever_the_environment_says(server, settings, monkeypatch):
    with model_server() as proxy:
        proxy.says("through the proxy")
        for variable in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
            monkeypatch.setenv(variable, proxy.url)
        for variable in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(variable, raising=False)
        for variable in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
            monkeypatch.setenv(variable, "ambient")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient")
        server.says("direct")
        assert await ask(settings, PROBE) == "direct"
    (request,) = server.requests
    assert "ambient" not in str(request.headers)
    assert request.headers["Authorization"] == "Bearer sk-invented"
    assert (request.path, request.body) == ("/v1/chat/completions", request_body(settings, PROBE))


@pytest.mark.usefixtures("exchange_in_process")
async def test_options_that_a_server_refuses_are_given_up_one_by_one(server, settings):
    complaints = (
        b"use max_completion_tokens, not max_tokens",
        b"temperature",
        b"json_schema",
        b"response_format",
        b"reasoning_effort does not support none",
        b"this model does not support thinking",
        b"unknown name store",
    )
    server.says(*(Reply(complaint, 400) for complaint in complaints), "at last")
    assert await ask(settings, PROBE) == "at last"
    assert server.requests[3].body["response_format"] == {"type": "json_object"}
    efforts = [request.body.get("reasoning_effort") for request in server.requests]
    assert efforts == [*["none"] * 5, "low", None, None]
    assert all(request.body["store"] is False for request in server.requests[:-1])
    assert set(server.requests[-1].body) == {"model", "messages", "max_completion_tokens"}


@pytest.mark.usefixtures("exchange_in_process")
async def test_a_server_that_is_not_there_or_not_secure_is_named(server, settings):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        absent = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        for url, words in ((absent, "cannot be reached"), (server.url.replace("http", "https"), "secure")):
            with pytest.raises(ModelError, match=words):
                await ask(settings.model_copy(update={"url": url}), PROBE)


async def test_a_named_variable_must_hold_a_key(settings, monkeypatch):
    monkeypatch.delenv("MODEL_KEY")
    with pytest.raises(OmaDigestError, match="MODEL_KEY holds no key"):
        await find_key(settings)


@pytest.mark.usefixtures("exchange_in_process", "bus")
async def test_without_a_keyring_only_a_server_that_wants_a_key_fails(server):
    settings = ModelSettings(url=server.url, name="scripted")
    server.says("no key needed", Reply(status=401))
    assert await ask(settings, PROBE) == "no key needed"
    assert "Authorization" not in server.requests[0].headers
    with pytest.raises(ModelError, match=r"wants a key\. No system keyring is running"):
        await ask(settings, PROBE)


async def test_a_local_model_leaves_the_keyring_alone_until_a_key_is_stored(bus):
    settings = ModelSettings(**LOCAL)
    assert await find_key(settings) == Key()
    assert (await find_key(settings.model_copy(update={"local_key": True}))).trouble


async def test_a_stored_key_belongs_to_its_server(gnome_keyring):
    first, second = (ModelSettings(url=f"http://127.0.0.1:{port}/v1", name="any") for port in (1, 2))
    await store_key(first, " sk-invented\n")
    assert (await find_key(first), await find_key(second)) == (Key(secret="sk-invented"), Key())
    await forget_key(first)
    assert await find_key(first) == Key()
