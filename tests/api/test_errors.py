import json
from contextlib import closing

import pytest

from omadigest.adapters.bus.client import Client
from omadigest.adapters.bus.connection import CallError
from omadigest.adapters.bus.names import BAD_INPUT, DAEMON, FAILED, target_of
from omadigest.adapters.bus.server import serve
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.api.quiet import SweepCall
from tests.support.daemon import omadigest, write_config


async def test_each_code_reaches_a_client_and_the_plain_error_keeps_its_name_and_message(call, connection):
    write_config("privacy.toml", "[apps]\n").chmod(0o444)
    with closing(await Client.open()) as client:
        for code, name, method, arguments in (
            ("bad_input", BAD_INPUT, "SetMode", {"mode": "loud"}),
            ("not_found", BAD_INPUT, "Done", {"id": "entry_0"}),
            ("limit", BAD_INPUT, "Search", {"text": "x" * 5000}),
            ("storage", FAILED, "SetPrivacy", {"app": "slack", "mode": "share"}),
            ("unavailable", FAILED, "SetGithubToken", {"token": "ghp_invented"}),
            ("failed", FAILED, "Sweep", {}),
        ):
            with pytest.raises(OmaDigestError) as coded:
                await client.call(method, **arguments)
            with pytest.raises(CallError) as plain:
                await connection.call(target_of(DAEMON), method, "s", json.dumps(arguments), within=None)
            assert (coded.value.code, isinstance(coded.value, BadInputError)) == (code, name == BAD_INPUT)
            assert (plain.value.name, plain.value.text) == (name, str(coded.value))


@pytest.mark.parametrize(
    ("words", "status", "code"), [(["status"], 1, "unavailable"), (["items", "--limit", "x"], 2, "bad_input")]
)
def test_with_json_the_code_follows_the_message(bus, words, status, code):
    plain, coded = omadigest(*words), omadigest(*words, "--json")
    *told, last = coded.stderr.splitlines()
    assert (plain.returncode, coded.returncode, coded.stdout) == (status, status, "")
    assert told == plain.stderr.splitlines()
    assert json.loads(last)["error"]["code"] == code
    assert json.loads(last)["error"]["message"] in plain.stderr


async def test_a_later_daemon_is_understood_and_an_earlier_one_is_named(connection):
    replies = [{"cleared": 2, "added_later": True}, {}]

    async def sweep(_arguments):
        return replies.pop(0)

    with closing(await serve(connection, DAEMON, {"Sweep": sweep})), closing(await Client.open()) as client:
        assert vars(await client.ask(SweepCall())) == {"cleared": 2}
        with pytest.raises(OmaDigestError, match="Restart it after an upgrade"):
            await client.ask(SweepCall())
