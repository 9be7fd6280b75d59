"""What a release offered keeps working. The folder `released` lists it."""

import asyncio
import json
import tomllib
from dataclasses import fields
from functools import reduce
from pathlib import Path

import pytest
from click.testing import CliRunner

from omadigest.adapters.bus import names
from omadigest.adapters.config.files import ConfigFiles
from omadigest.api.methods import METHODS
from omadigest.api.replay import Metrics
from omadigest.app.main import omadigest
from omadigest.core.settings.general import Settings
from omadigest.mcp.server import build_server
from tests.support.daemon import omadigest_json
from tests.support.surface import arguments, commands, within

RELEASED = Path(__file__).parent / "released"
RELEASES = [tomllib.loads(path.read_text()) for path in sorted(RELEASED.glob("*.toml"))]
SURFACE = RELEASES[0]


def listed(table):
    return [(name, set(words.split())) for each in RELEASES for name, words in each.get(table, {}).items()]


def assert_takes(name, released, present):
    """An argument may become optional, and a new one must be."""
    assert {each.rstrip("?") for each in released} <= {each.rstrip("?") for each in present}, name
    assert {each for each in present if not each.endswith("?")} <= released, name


def test_commands_keep_their_flags():
    present = commands()
    for command, flags in listed("flags"):
        assert flags <= present[tuple(command.split())], command


def test_methods_keep_their_arguments():
    for name, released in listed("arguments"):
        assert_takes(name, released, arguments(METHODS[name]))


def test_replies_keep_their_fields():
    for path, released in listed("replies"):
        name, *steps = path.split(".")
        shape = METHODS[name].reply()
        for step in steps:
            shape = within(shape.__dataclass_fields__[step].type)
        assert released <= {field.name for field in fields(shape)}, path
    assert set(SURFACE["metrics"].split()) <= {field.name for field in fields(Metrics)}


async def test_the_bus_keeps_its_members(call, connection):
    target = names.target_of("org.omadigest.Daemon1")._replace(
        interface="org.freedesktop.DBus.Introspectable"
    )
    [described] = await connection.call(target, "Introspect")
    interface = described.partition('<interface name="org.omadigest.Daemon1">')[2].partition("</interface>")[
        0
    ]
    assert [name for name in SURFACE["arguments"] if f'<method name="{name}">' not in interface] == []
    assert [name for name in SURFACE["signals"].split() if f'<signal name="{name}"' not in interface] == []
    assert SURFACE["errors"].split() == [names.BAD_INPUT, names.FAILED]


async def test_mcp_tools_keep_their_arguments():
    schemas = {tool.name: tool.input_schema for tool in await build_server().list_tools()}
    for name, released in listed("tools"):
        required = schemas[name].get("required", ())
        assert_takes(
            name, released, [each + "?" * (each not in required) for each in schemas[name]["properties"]]
        )


def run_here(*words):
    result = CliRunner().invoke(omadigest, [*words, "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


async def test_commands_keep_their_json_fields(call, home):
    await call("Push", app="ci", title="Deploy failed")
    digest = await call("Digest")
    [entry] = (await call("Open"))["entries"]
    values = {"DIGEST": digest["id"], "ENTRY": entry["id"], "FILE": str(home / "day.jsonl")}
    for command, released in listed("json"):
        # The demo sets its process's time zone.
        run = omadigest_json if command == "demo" else run_here
        printed = await asyncio.to_thread(run, *(values.get(word, word) for word in command.split()))
        assert released <= printed.keys(), command


@pytest.mark.parametrize("key", [key for each in RELEASES for key in each["settings"].split()])
def test_a_setting_keeps_its_key(key):
    *tables, name = key.split(".")
    assert name in type(reduce(getattr, tables, Settings())).model_fields


def test_the_other_config_files_keep_their_keys():
    files = ConfigFiles(RELEASED / "config", None)
    config = files.load()
    assert files.problems == []
    assert ([rule.template for rule in config.rules], config.privacy.explicit["signal"]) == (
        ["on-call"],
        "ignore",
    )
    assert config.profiles.app_id("acmechat") == "acme-chat"
