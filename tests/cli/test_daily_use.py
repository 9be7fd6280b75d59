"""The commands against a real daemon. They run in this process, since starting one each would be slow."""

import json
import select
import subprocess

import pytest
from click.testing import CliRunner

from omadigest.app.main import COMMANDS
from omadigest.app.main import omadigest as root
from tests.support.bus import running
from tests.support.daemon import COMMAND, omadigest, state_bytes
from tests.support.servers import notify_send


def run(*arguments):
    result = CliRunner().invoke(root, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def data(*arguments):
    return json.loads(run(*arguments, "--json"))


@pytest.fixture
def morning(dunst, daemon):
    notify_send(
        daemon.bus, "Slack", "[acme] from Mira", "can you approve \x1b]0;pwned\x07my \x9b2Jzebra form?"
    )
    notify_send(daemon.bus, "Signal", "Teo", "hello")
    daemon.wait_for_received(2)
    return daemon


def test_an_item_that_has_no_entry_offers_rules(morning):
    signal = next(item for item in data("items")["items"] if item["app"] == "signal")
    assert "Mute Signal" in run("rules", "ready", signal["id"])


def test_from_pending_to_done(morning):
    assert "1 thing needs you" in run("status")
    [entry] = data("open")["entries"]
    text = run("digest")
    assert ("Needs you" in text, "Mira: can you approve" in text, "Signal 1" in text) == (True, True, True)
    [digest] = data("digests")["digests"]
    assert digest["id"] in run("digests")
    assert data("show", digest["id"])["sections"][0]["entries"][0]["id"] == entry["id"]
    assert data("show")["id"] == digest["id"]
    assert run("show", entry["id"], "--markdown").startswith("# ")
    assert "It cites 1 notification from Slack." in run("why", entry["id"])

    run("feedback", entry["id"], "useful")
    assert "Mira" in run("calibration")
    run("snooze", entry["id"], "--for", "1h30m")
    [watch] = data("watches")["watches"]
    assert "hidden" in run("watches", "--hide", watch["id"])
    assert "Nothing is being watched" in run("watches", "--cancel", watch["id"])
    run("done", entry["id"])
    assert run("open") == "Nothing needs you.\n"
    run("done", entry["id"], "--undo")
    assert (data("digest")["sections"], len(data("digest")["still_open"])) == ([], 1)
    assert "manual" in run("decisions")


def test_looking_back_prints_no_control_sequence(morning):
    span = data("memory")["spans"][0]["id"]
    for arguments in (["items"], ["timeline"], ["search", "approve"], ["memory", "--zoom", span], ["open"]):
        text = run(*arguments)
        assert "approve" in text
        assert not set(text) & set("\x1b\x07\x9b")


def test_seen_clears_what_is_pending(morning):
    assert (data("seen"), data("status")["pending"]) == ({"seen": 2}, 0)


def test_privacy_and_forgetting(morning):
    assert {app["app"]: app["mode"] for app in data("privacy")["apps"]} == {
        "slack": "local",
        "signal": "count",
    }
    assert "which site" in run("privacy", "set", "Firefox", "share")
    refused = omadigest("forget", "--app", "slack", stdin=subprocess.DEVNULL)
    assert (refused.returncode, "--yes" in refused.stderr, b"zebra" in state_bytes()) == (2, True, True)
    assert "Erased 1 item" in run("privacy", "set", "SLACK", "Count")
    assert b"zebra" not in state_bytes()
    run("forget", "--history", "--yes")
    assert data("items")["items"] == []


def test_settings(daemon):
    run("settings", "set", "schedule", '["9:30"]')
    assert '["09:30"]' in run("settings")


def test_record_writes_no_text_unless_asked_and_replays(morning, tmp_path):
    run("record", tmp_path / "bare.jsonl")
    run("record", tmp_path / "full.jsonl", "--with-text")
    assert ["zebra" in (tmp_path / name).read_text() for name in ("bare.jsonl", "full.jsonl")] == [
        False,
        True,
    ]
    assert data("explain", tmp_path / "full.jsonl")["items"][0]["intent"] == "request"
    assert data("replay", tmp_path / "bare.jsonl")["metrics"]["items"] == 2
    assert "interruptions" in run("replay", tmp_path / "full.jsonl", "--mode", "focus")


def test_exit_codes_and_no_traceback(bus, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"summary": "x"}\nnope\n')
    for arguments, code, words in (
        (["status"], 1, "not running"),
        (["explain", tmp_path / "missing"], 2, "No such file"),
        (["replay", tmp_path / "bad.jsonl"], 2, "line 2"),
        (["snooze", "x", "--for", "soon"], 2, "50m"),
    ):
        result = omadigest(*arguments)
        assert (result.returncode, result.stdout, words in result.stderr) == (code, "", True)
        assert "Traceback" not in result.stderr


def test_waybar_follows_changes_and_outlasts_the_daemon(dunst, daemon):
    with running(*COMMAND, "status", "--waybar", "--follow", stdout=subprocess.PIPE, bufsize=0) as process:

        def next_state():
            assert select.select([process.stdout], [], [], 60)[0]
            line = json.loads(process.stdout.readline())
            return line["alt"], line["text"]

        assert next_state() == ("idle", "")
        notify_send(daemon.bus, "notify-send", "backup.service failed")
        assert next_state() == ("needs-you", "1")
        daemon.stop()
        assert next_state() == ("stopped", "")
        daemon.start()
        assert next_state() == ("needs-you", "1")


@pytest.mark.parametrize("name", [name for names in COMMANDS.values() for name in names])
def test_every_command_has_help(name):
    assert root.get_command(None, name).help
    assert run(name, "--help").startswith(f"Usage: omadigest {name}")


def test_the_shell_completes_commands(monkeypatch):
    monkeypatch.setenv("_OMADIGEST_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "omadigest dig")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert omadigest().stdout.split() == ["plain,digest", "plain,digests"]
