"""Files past a limit are refused with little memory and CPU, however far past it they are."""

import json
import subprocess

import pytest

from omadigest.core import limits
from tests.support.daemon import COMMAND

CAPPED = ("prlimit", f"--data={100 * limits.MIB}", "--cpu=10")
DECISION = {"at": "2026-03-10T09:21:00Z", "action": "hold"}
FILES = {
    "lines": ("{}\n" * (limits.FIXTURE_BYTES // 3), "2,000"),
    "array": (json.dumps([[]] * (limits.FIXTURE_BYTES // 5)), "2,000"),
    "decisions": (json.dumps({"items": [], "decisions": [DECISION] * 20_000}), "2,000"),
    "brackets": ("[" * limits.FIXTURE_BYTES, "limit of 16"),
    "objects": ('{"a":' * (limits.FIXTURE_BYTES // 5), "limit of 16"),
    "number": ('{"summary": ' + "9" * 1_000_000 + "}", "too long"),
    "wrong items": (json.dumps({"items": [], "decisions": [{"sourceIds": [[]] * 250_000}]}), "decisions"),
}


def refusal(command, file):
    done = subprocess.run([*CAPPED, *COMMAND, command, file], capture_output=True, text=True, timeout=120)
    assert done.returncode == 2, done.stderr[-500:]
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_its_count_or_nesting_is_refused(name, tmp_path):
    text, limit = FILES[name]
    (tmp_path / "day.json").write_text(text)
    assert limit in refusal("replay", tmp_path / "day.json")


@pytest.mark.parametrize("command", ["replay", "explain"])
def test_an_endless_file_is_refused(command):
    assert "limit of 1 MiB" in refusal(command, "/dev/zero")
