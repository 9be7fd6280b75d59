import asyncio
import signal

import pytest

from omadigest.adapters.bus.client import Client, NotRunningError
from omadigest.adapters.bus.connection import BUS, CallError, Connection, Target
from omadigest.adapters.bus.names import BAD_INPUT, DAEMON, target_of
from omadigest.adapters.bus.server import NameTakenError, serve
from omadigest.adapters.bus.wire import Message
from omadigest.api.errors import BadInputError, OmaDigestError
from tests.support.bus import eventually

QUOTED = "private\0"


async def echo(arguments):
    await asyncio.sleep(arguments.get("sleep", 0))
    return arguments


async def fail(arguments):
    raise {"input": BadInputError, "other": OmaDigestError, "bug": KeyError}[arguments["kind"]](QUOTED)


@pytest.fixture
async def server(bus):
    connection = await Connection.open()
    endpoint = await serve(connection, DAEMON, {"Echo": echo, "Fail": fail})
    yield connection, endpoint
    endpoint.close()
    connection.close()


@pytest.fixture
async def client(bus):
    opened = await Client.open()
    yield opened
    opened.close()


@pytest.mark.parametrize(("calls", "size"), [(500, 100), (40, 200_000)])
async def test_a_burst_of_calls_is_answered(server, client, calls, size):
    requests = [{"n": n, "text": "é\0\ud800" + "x" * size} for n in range(calls)]
    assert await asyncio.gather(*(client.call("Echo", **request) for request in requests)) == requests


async def test_a_full_socket_loses_nothing_keeps_the_order_and_still_answers_a_ping(bus, connection, client):
    source, heard = Target(connection.unique_name, "/", "org.example.Bulk"), []
    client.connection.subscribe(source, "Part", heard.append)
    await client.connection.call(BUS, "GetId")
    parts = [f"{number} " + "x" * (100_000 if number % 2 else 1) for number in range(100)]

    bus.process.send_signal(signal.SIGSTOP)
    try:
        peer = source._replace(interface="org.freedesktop.DBus.Peer")
        ping = asyncio.create_task(client.connection.call(peer, "Ping", within=60))
        for part in parts:
            connection.send(Message.new_signal(source.path, source.interface, "Part", "s", [part]))
            await asyncio.sleep(0)
    finally:
        bus.process.send_signal(signal.SIGCONT)

    assert await ping == []
    assert heard == parts


async def test_other_work_gets_a_turn_between_the_calls_of_a_burst(connection, client):
    turns, seen = 0, []

    def turn():
        nonlocal turns, handle
        turns += 1
        handle = asyncio.get_running_loop().call_soon(turn)

    async def note(_arguments):
        seen.append(turns)
        return {}

    handle = asyncio.get_running_loop().call_soon(turn)
    await serve(connection, DAEMON, {"Note": note})
    await asyncio.gather(*(client.call("Note") for _ in range(100)))
    handle.cancel()
    assert len(set(seen)) == 100


async def test_errors_keep_their_kind_and_a_bug_quotes_nothing(server, client, caplog):
    with pytest.raises(BadInputError, match="private"):
        await client.call("Fail", kind="input")
    with pytest.raises(OmaDigestError, match="private") as failure:
        await client.call("Fail", kind="other")
    assert not isinstance(failure.value, BadInputError)
    with pytest.raises(OmaDigestError, match=r"^Fail hit a bug \(KeyError\)") as bug:
        await client.call("Fail", kind="bug")
    assert "Fail raised KeyError" in caplog.text
    assert "private" not in str(bug.value) + caplog.text
    with pytest.raises(OmaDigestError, match="does not know Missing"):
        await client.call("Missing")


@pytest.mark.parametrize(
    "request_", [("s", "{"), ("s", "[]"), ("s", "[" * 100_000), ("u", 1), ("",)], ids=len
)
async def test_a_malformed_request_is_refused(server, client, request_):
    with pytest.raises(CallError) as refusal:
        await client.connection.call(target_of(DAEMON), "Echo", *request_)
    assert refusal.value.name == BAD_INPUT


async def test_a_long_call_outlasts_the_pings(server, client):
    client.patience = 1
    assert await client.call("Echo", sleep=1.2) == {"sleep": 1.2}


async def test_a_frozen_daemon_is_reported(server, client):
    client.patience = 0.05
    server[0].on_call = lambda _call: True
    with pytest.raises(OmaDigestError, match="does not answer"):
        await client.call("Echo")


async def test_changes_are_merged_and_leaving_is_one(server, client):
    connection, endpoint = server
    changes = []
    client.on_changed(lambda: changes.append(1))
    assert await client.is_running()
    for _ in range(1_000):
        endpoint.changed()
    await eventually(lambda: changes)
    connection.close()
    with pytest.raises(NotRunningError):
        await client.call("Echo")
    assert not await client.is_running()
    assert len(changes) == 2


async def test_introspection_leads_to_the_methods(server, bus):
    tool = ["busctl", f"--address={bus.address}"]
    path = target_of(DAEMON).path
    assert path in await asyncio.to_thread(bus.run, *tool, "tree", DAEMON)
    assert ".Echo" in await asyncio.to_thread(bus.run, *tool, "introspect", DAEMON, path)


async def test_a_taken_name_is_one_clear_error(server, client):
    with pytest.raises(NameTakenError, match="already running"):
        await serve(client.connection, DAEMON, {})


@pytest.mark.parametrize("address", [None, "nonsense"])
async def test_a_missing_bus_is_one_clear_error(address):
    with pytest.raises(OmaDigestError, match="Cannot reach the session bus"):
        await Connection.open(address)


async def test_losing_the_bus_ends_calls(server, client, bus):
    call = asyncio.create_task(client.call("Echo", sleep=60))
    await client.call("Echo")
    bus.process.kill()
    with pytest.raises(NotRunningError):
        await call
    await client.connection.closed
