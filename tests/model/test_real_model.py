"""A real llama-server with a tiny model. Its answers are poor, so these test what the broker lets by."""

import socket
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.bus import running, wait_for
from tests.support.daemon import COMMAND, write_config
from tests.support.world import entries_of

pytestmark = [pytest.mark.model, pytest.mark.timeout(1800)]

FOLDER = Path(__file__).parents[2] / ".cache/test-model"
NAME = "SmolLM2-135M"


@pytest.fixture(scope="module")
def url():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --ctx-size 4096 --parallel 1 --jinja".split()
    options += ["--flash-attn", "on", "--cache-type-k", "q8_0", "--cache-type-v", "q8_0"]
    command = [FOLDER / "llama/bin/llama-server", "--model", FOLDER / "model.gguf", *options]

    def is_up():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError), opener.open(f"http://127.0.0.1:{port}/health"):
            return True

    with running(*command, stderr=subprocess.DEVNULL):
        wait_for(is_up, 120)
        yield f"http://127.0.0.1:{port}/v1"


@pytest.fixture(autouse=True)
def settings(url):
    model = f'url = "{url}"\nname = "{NAME}"\nlocal = true\nlocal_seconds = 600\nmax_reply_tokens = 300'
    write_config("settings.toml", f'names = ["sam"]\nschedule = []\n[model]\n{model}\n')


def test_a_whole_review_is_valid_and_complete(daemon):
    assert daemon.call("CheckModel")["audience"] == "local"
    daemon.call("Push", title="Nightly backup failed", body="Disk quota exceeded", app="cron")
    daemon.call("Push", title="Sync finished", app="files")
    digest = daemon.call("Digest")
    cited = [source for row in (*entries_of(digest), *digest["rest"]) for source in row["sources"]]
    assert sorted(cited) == sorted(item["id"] for item in daemon.call("Items")["items"])
    assert any(
        "backup" in entry["headline"].lower() + entry["detail"] for entry in daemon.call("Open")["entries"]
    )
    note = daemon.call("Status")["judge_note"]
    assert not note or "answer was refused" in note or "cut off" in note


def test_eval_loses_nothing_and_misses_no_need():
    """With -s, this prints the run that docs/model.md sums up."""
    result = subprocess.run([*COMMAND, "eval"], stdout=subprocess.PIPE, text=True, check=True)
    print(result.stdout)
    assert " digest " in result.stdout
    for fault in ("lost an item", "missed a need", "planted text"):
        assert fault not in result.stdout
