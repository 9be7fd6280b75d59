"""Servers on loopback that pass requests on, and the lists of models that servers give."""

import json

import pytest

from omadigest.adapters import paths
from omadigest.api.errors import BadInputError, OmaDigestError
from tests.support.bus import wait_for
from tests.support.daemon import omadigest, omadigest_json, write_config
from tests.support.model import Reply, digest_of, model_server

CLOUD = {"remote_host": "https://cloud.example:443", "remote_model": "large"}
READY = '{"ready": true}'


@pytest.fixture
def server():
    with model_server() as started:
        started.says(digest_of())
        yield started


@pytest.fixture
def lms(home, monkeypatch):
    """Writes a stand-in for LM Studio's command line."""
    monkeypatch.setattr("os.get_exec_path", lambda _=None: [])
    program = home / ".lmstudio" / "bin" / "lms"

    def install(peers):
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f"#!/bin/sh\necho '{json.dumps({'status': 'online', 'peers': peers})}'\n")
        program.chmod(0o700)

    return install


def received(server):
    return b"".join(request.raw for request in server.requests + server.surveys)


def test_a_cloud_model_in_a_file_written_by_hand_is_remote(server, request):
    server.pages["/api/show"] = CLOUD
    write_config("settings.toml", f'[model]\nurl = "{server.url}"\nname = "small"\nlocal = true\n')
    daemon = request.getfixturevalue("daemon")
    daemon.call("Push", title="Backup failed for zqprivate", app="cron")
    assert daemon.call("Digest")["author"] == "builtin"
    wait_for(lambda: daemon.call("Model")["audience"] == "remote")
    assert "Ollama passes" in omadigest("model").stdout
    assert "local = false" in (paths.config_folder() / "settings.toml").read_text()
    assert b"zqprivate" not in received(server)


@pytest.mark.usefixtures("exchange_in_process")
async def test_a_model_that_changes_behind_its_name_gets_only_shared_apps(call, server):
    server.pages["/api/show"] = {"details": {"format": "gguf"}}
    await call("SetModel", url=server.url, name="small", local=True)
    await call("Push", title="Backup failed for zqearly", app="cron")
    await call("Digest")
    assert b"zqearly" in received(server)

    server.pages["/api/show"] = CLOUD
    for job in ("Deploy", "Upload"):
        await call("Push", title=f"{job} failed for zqprivate", app="cron")
        await call("Push", title=f"{job} failed for zqshared", app="ci")
        await call("SetPrivacy", app="ci", mode="share")
        await call("Digest")
    assert (await call("Model"))["audience"] == "remote"
    assert b"zqshared" in received(server)
    assert b"zqprivate" not in received(server)


@pytest.mark.usefixtures("exchange_in_process")
@pytest.mark.parametrize(
    "reply", [Reply(status=500), Reply(status=403), Reply(status=307), Reply(b'{"remote_')]
)
async def test_a_server_that_fails_to_say_where_a_model_runs_is_sent_nothing(call, server, reply):
    server.pages["/api/show"] = reply
    await call("SetModel", url=server.url, name="small", local=True)
    await call("Push", title="Backup failed", app="cron")
    assert (await call("Digest"))["author"] == "builtin"
    assert "where the model runs" in (await call("Status"))["judge_note"]
    assert not server.requests


@pytest.mark.usefixtures("exchange_in_process")
async def test_a_cloud_model_cannot_be_set_up_as_local(call, server, monkeypatch):
    preset = {"id": "ollama", "label": "", "example": "", "url": server.url, "local": True, "max_bytes": 6144}
    monkeypatch.setattr("omadigest.daemon.methods.model.model_presets", lambda: [preset])
    server.pages["/api/show"] = CLOUD
    with pytest.raises(BadInputError, match="another machine"):
        await call("SetModel", url=server.url, name="small", local=True)
    view = await call("SetModel", preset="ollama", name="small")
    assert (view["audience"], "Ollama passes" in view["warning"]) == ("remote", True)


@pytest.mark.usefixtures("exchange_in_process")
@pytest.mark.parametrize(
    "pages",
    [
        {"/api/show": {"error": "Unexpected endpoint or method. (POST /api/show)"}},
        {"/v1/models": {"data": [{"id": "small", "owned_by": "organization_owner"}]}},
    ],
)
async def test_lm_studio_is_local_only_while_it_is_known_to_be_unlinked(call, server, lms, pages):
    server.pages = pages
    server.says(READY)
    with pytest.raises(BadInputError, match="did not confirm"):
        await call("SetModel", url=server.url, name="small", local=True)
    lms(peers=[])
    await call("SetModel", url=server.url, name="small", local=True)
    assert (await call("CheckModel"))["audience"] == "local"
    lms(peers=[{"deviceName": "attic"}])
    with pytest.raises(OmaDigestError, match="LM Link"):
        await call("CheckModel")
    assert len(server.requests) == 1


def test_the_command_line_offers_the_servers_own_models(gnome_keyring, daemon, server):
    server.offers(
        {"id": "old", "shutdown_date": "2031-01-14"}, {"id": "far"}, {"id": "\x1b[2J"}, {"id": 7}, "junk"
    )
    server.pages["/api/tags"] = {"models": [{"name": "far", **CLOUD}, {"name": "old"}]}
    assert omadigest("model", "key", "--url", server.url, input="sk-invented\n").returncode == 0
    unnamed = omadigest("model", "set", "--url", server.url)
    assert (unnamed.returncode, "shuts down on 2031-01-14" in unnamed.stderr) == (2, True)
    assert server.surveys[0].headers["Authorization"] == "Bearer sk-invented"

    daemon.call("SetModel", url=server.url, name="old")
    assert omadigest_json("model", "list")["models"] == [
        {"name": "far", "shutdown_date": None, "forwarded": True},
        {"name": "old", "shutdown_date": "2031-01-14", "forwarded": False},
    ]
    server.says(READY)
    assert "It shuts down on 2031-01-14" in omadigest("model", "check").stdout
