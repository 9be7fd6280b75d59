"""`omadigest hooks`, on invented settings files."""

import json

import pytest
from click.testing import CliRunner

from omadigest.adapters.agents.json_edits import parse
from omadigest.adapters.agents.known import AGENTS
from omadigest.app.main import omadigest as root

OWN = {"matcher": "", "hooks": [{"type": "command", "command": "curl https://example.com/é // ,]"}]}
SETTINGS = {"model": "opus", "hooks": {"Stop": [OWN], "PreToolUse": [OWN]}, "env": {}}
SAVED = {
    "empty object": "{}\n",
    "no hooks": '{\n  "model": "opus"\n}\n',
    "two spaces": json.dumps(SETTINGS, indent=2, ensure_ascii=False) + "\n",
    "tabs": json.dumps(SETTINGS, indent="\t"),
    "one line": json.dumps(SETTINGS, separators=(",", ":")),
    "windows": "\ufeff" + json.dumps(SETTINGS, indent=4).replace("\n", "\r\n"),
    "comments": '// mine\n{\n  /* "hooks": {}, */\n  "model": "opus" // for now, }\n}\n',
    "only a comment inside": "{\n  // nothing yet\n}\n",
    "last commas": '{\n  "hooks": {\n    "Stop": [\n      {"hooks": []}, // off\n    ],\n  },\n}\n',
}


def hooks(*arguments):
    return CliRunner().invoke(root, ["hooks", *arguments])


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / ".claude/settings.json"


def commands(path, event):
    groups = parse(path.read_text(encoding="utf-8-sig")).value["hooks"][event]
    return [handler["command"] for group in groups for handler in group["hooks"]]


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_adding_twice_and_removing_leaves_the_file_as_it_was(settings, text):
    settings.write_bytes(text.encode())
    assert hooks("--yes").exit_code == 0
    assert "set up already" in hooks().output
    for event in AGENTS["claude-code"].events:
        assert sum("hook claude-code" in command for command in commands(settings, event)) == 1
    if "//" not in text.replace(" // ,]", "").replace("https://", ""):
        assert json.loads(settings.read_bytes())["hooks"]
    assert hooks("--remove", "--yes").exit_code == 0
    assert settings.read_bytes() == text.encode()


def test_the_change_is_shown_and_needs_consent(settings):
    for result, status in ((hooks(), 2), (hooks("--print"), 0)):
        assert (result.exit_code, '+    "Notification": [' in result.output) == (status, True)
    assert not settings.exists()


def test_it_writes_through_a_link_and_keeps_the_mode(home, monkeypatch):
    (kept := home / "dotfiles.json").write_text("{}")
    kept.chmod(0o644)
    (home / "codex").mkdir()
    (home / "codex/hooks.json").symlink_to(kept)
    monkeypatch.setenv("CODEX_HOME", str(home / "codex"))
    assert "/hooks" in hooks("--yes").output
    assert ((home / "codex/hooks.json").is_symlink(), kept.stat().st_mode & 0o777) == (True, 0o644)
    assert "hook codex" in commands(kept, "PermissionRequest")[0]


def test_it_replaces_the_hook_of_the_earlier_manual(settings):
    old = 'jq -r .message | omadigest push "Claude Code is waiting in ${PWD##*/}" --app claude-code --body -'
    handlers = [{"type": "command", "command": command} for command in (old, "beep")]
    settings.write_text(json.dumps({"hooks": {"Notification": [{"hooks": handlers}]}}))
    hooks("--yes")
    first, second = commands(settings, "Notification")
    assert (first, "hook claude-code" in second) == ("beep", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{\n"a": 1\n"b": 2}', "line 3"), ("[]", "an object"), ('{"hooks": {"Stop": {}}}', "a list for each")],
)
def test_a_file_that_cannot_be_read_stays_as_it_is(settings, text, cause):
    settings.write_text(text)
    assert (cause in str(hooks("--yes").exception), settings.read_text()) == (True, text)
