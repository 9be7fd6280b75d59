"""The real daemon and command line, with a scripted model on loopback."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from omadigest.adapters import paths
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.config.packaged import model_presets
from omadigest.adapters.llm import endpoint
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.app.evaluation import scenarios
from omadigest.core.replay.trial import Trial
from omadigest.core.settings.model import ModelSettings
from tests.support.bus import wait_for
from tests.support.daemon import omadigest, omadigest_json, state_bytes, write_config
from tests.support.model import LOCAL, Reply, digest_of, model_server, told
from tests.support.world import entries_of

READY = '{"ready": true}'
GOOD = digest_of(told("g1", "The nightly backup of orders failed"))


@pytest.fixture
def server():
    with model_server() as started:
        yield started


def push(daemon, title="Nightly backup failed for orders"):
    daemon.call("Push", title=title, app="cron")


def test_a_remote_model_from_set_up_to_digest(gnome_keyring, daemon, server, home):
    assert "No app is shared" in omadigest("model", "set", "--url", server.url, "--name", "scripted").stdout
    assert omadigest("model", "key", input="sk-invented\n").returncode == 0
    push(daemon)
    assert daemon.call("ModelRequest")["body"] is None
    daemon.call("SetPrivacy", app="cron", mode="share")
    preview = omadigest_json("model", "preview")

    server.says(GOOD)
    digest = daemon.call("Digest")
    assert [entry["headline"] for entry in entries_of(digest)] == ["The nightly backup of orders failed"]
    assert daemon.call("Status")["judge"] == digest["author"] == "scripted"

    request = server.requests[-1]
    assert request.headers["Authorization"] == "Bearer sk-invented"
    assert _without_clock(request.body) == _without_clock(preview["body"])
    settings = (paths.config_folder() / "settings.toml").read_bytes()
    assert b"sk-invented" not in settings + state_bytes() + daemon.log.encode()

    gnome_keyring.lock()
    server.says(Reply(b'{"error": "zqechoed"}', 401))
    push(daemon, "Deploy failed")
    assert daemon.call("Digest")["author"] == "builtin"
    assert "keyring" in daemon.call("Status")["judge_note"]
    assert b"zqechoed" not in state_bytes() + daemon.log.encode()


def _without_clock(body):
    system, user = body["messages"]
    before, _, after = user["content"].partition('"now":"')
    return {**body, "messages": [system, before, after.partition('"')[2]]}


def test_it_keeps_answering_while_a_model_hangs_until_that_is_cancelled(daemon, server):
    daemon.call("SetModel", url=server.url, name="scripted", local=True)
    push(daemon)
    with ThreadPoolExecutor(2) as pool:
        waiting = [pool.submit(daemon.call, "Digest") for _ in range(2)]
        wait_for(lambda: server.requests)
        push(daemon, "Deploy failed")
        status = daemon.call("Status")
        assert (status["activity"], status["needs_you"]) == ("judging", 2)
        assert daemon.call("CancelReview") == {"cancelled": True}
        first, second = (each.result() for each in waiting)
    assert (first["id"], first["author"], len(entries_of(first))) == (second["id"], "builtin", 2)
    assert "cancelled" in daemon.call("Status")["judge_note"]
    wait_for(server.hung_up.is_set)


async def test_the_check_tells_how_the_model_answers(call, server, exchange_in_process):
    await call("SetModel", url=server.url, name="scripted", local=True)
    server.says(READY, Reply(status=500))
    assert (await call("CheckModel"))["audience"] == "local"
    with pytest.raises(OmaDigestError, match="error 500"):
        await call("CheckModel")


async def test_a_request_that_cannot_be_started_ends_the_review_at_once(call, server, monkeypatch):
    monkeypatch.setattr(endpoint, "python_module", lambda _: [str(paths.state_folder() / "absent")])
    await call("SetModel", url=server.url, name="scripted", local=True)
    await call("Push", title="Deploy failed", app="cron")
    assert (await call("Digest"))["author"] == "builtin"
    assert "could not be made" in (await call("Status"))["judge_note"]


async def test_set_up_asks_for_each_consent_anew(call, server, monkeypatch):
    """Only a local model's server is contacted, so the preset is given the test's own."""
    presets = [{**each, "url": server.url} for each in model_presets()]
    monkeypatch.setattr("omadigest.daemon.methods.model.model_presets", lambda: presets)
    assert (await call("SetModel", preset="ollama", name="small"))["audience"] == "local"
    for arguments, words in (
        ({"url": "https://models.example/v1", "local": True}, "loopback"),
        ({"url": "http://models.example/v1"}, "allow_http"),
        ({"preset": "other"}, "no such preset"),
        ({"preset": "ollama", "seconds": 0}, "local_seconds"),
    ):
        with pytest.raises(BadInputError, match=words):
            await call("SetModel", name="small", **arguments)
    assert (await call("SetModel", preset="ollama", url="http://127.0.0.1:9", name="m"))[
        "audience"
    ] == "remote"
    assert not (await call("ModelOff"))["enabled"]
    with pytest.raises(BadInputError, match="No model is set up"):
        await call("CheckModel")


def test_the_daemon_never_imports_openai():
    code = "import sys, omadigest.daemon.main; sys.exit('openai' in sys.modules or 'httpx2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("scenario", scenarios(), ids=lambda scenario: scenario.name)
def test_each_scenario_reaches_the_model_and_is_right_without_it(scenario):
    trial = Trial(scenario, ConfigFiles(None, None).load(names=["sam"]), ModelSettings(**LOCAL))
    trial.broker.judge_failed(trial.question().review, "No answer.", trial.now)
    trial.settle()
    assert trial.result(0).faults == []


def test_eval_reports_corrections_and_touches_no_data(server, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", "sk-invented")
    write_config(
        "settings.toml", f'[model]\nurl = "{server.url}"\nname = "scripted"\nkey_env = "MODEL_KEY"\n'
    )
    server.says(READY, digest_of(told("g1", "The build is fixed")))
    result = omadigest("eval", "--only", "then failing")
    assert "[1/1] Fixed, then failing" in result.stderr
    assert "Replaced an entry with a state that its sources contradict" in result.stdout
    assert not paths.state_folder().exists()
