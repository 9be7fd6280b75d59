"""The SDK's own client, against the real daemon."""

import json
import os

from mcp import Client, StdioServerParameters

from omadigest.mcp.server import build_server
from tests.support.daemon import COMMAND


async def ask(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def test_an_agent_reads_shared_apps_only_over_stdio(daemon):
    daemon.call("SetPrivacy", app="ci", mode="share")
    daemon.call("Push", app="ci", title="Deploy of acme/web#3 failed")
    daemon.call("Push", app="ci", title="Tests of acme/api#12 failed")
    daemon.call("Push", app="diary", title="Zebra asks about acme/api#12")
    digest = daemon.call("Digest")
    entries = {
        entry["shareable"]: entry["id"] for section in digest["sections"] for entry in section["entries"]
    }

    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=dict(os.environ))
    async with Client(server) as client:
        [thread] = (threads := await ask(client, "list_threads"))["threads"]
        answers = {
            "status": await ask(client, "status"),
            "digests": await ask(client, "digests"),
            "read_entry": await ask(client, "read_entry", entry_id=entries[True]),
            "items": await ask(client, "items"),
            "search_history": await ask(client, "search_history", text="acme", since="2020-01-01"),
            "list_threads": threads,
            "read_thread": await ask(client, "read_thread", thread_id=thread["id"]),
        }
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools if tool.annotations.read_only_hint} == answers.keys()
        for answer in answers.values():
            assert answer["untrusted"] is True
            assert "acme/web#3" in json.dumps(answer)
            assert "zebra" not in json.dumps(answer).lower()
        assert "not shared" in await refusal(client, "read_entry", entry_id=entries[False])
        assert "unknown, used or expired" in await refusal(client, "claim", token="guess")


async def test_pages_are_frozen_but_honour_tightening(call):
    for app in ("ci", "cron"):
        await call("SetPrivacy", app=app, mode="share")
    for number in range(1, 71):
        await call("Push", app=("ci", "cron")[number % 2], title=f"Job for acme/api#{number} failed")

    async with Client(build_server()) as client:
        first = await ask(client, "list_threads")
        await call("Push", app="ci", title="Job for acme/api#99 failed")
        second = await ask(client, "list_threads", cursor=first["cursor"])
        subjects = [thread["latest"]["entities"][0] for thread in first["threads"] + second["threads"]]
        assert (len(first["threads"]), second["cursor"]) == (50, None)
        assert subjects == [f"gh:acme/api#{number}" for number in range(70, 0, -1)]

        await call("SetPrivacy", app="cron", mode="local")
        again = await ask(client, "list_threads", cursor=first["cursor"])
        assert [thread["latest"]["apps"] for thread in again["threads"]] == [["ci"]] * 10
        assert "Start again" in await refusal(client, "list_threads", cursor="made/up")
        assert "Start again" in await refusal(client, "read_thread", thread_id="x", cursor=first["cursor"])


async def test_a_posted_item_waits_for_the_digest(call):
    async with Client(build_server()) as client:
        assert await ask(client, "post_item", title="Migration failed", category="failure") == {
            "posted": True
        }
        assert (await ask(client, "items"))["items"] == []
    [item] = (await call("Items"))["items"]
    assert (item["source"], item["app"], item["intent"], item["pending"]) == ("mcp", "agent", "failure", True)


async def test_without_a_daemon_a_tool_says_so(bus):
    async with Client(build_server()) as client:
        assert "not running" in await refusal(client, "status")
