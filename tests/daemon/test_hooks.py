"""An agent's hooks, from its settings file to the list and back to its pane."""

import json
import os
import pty
import signal
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.bus import running, wait_for
from tests.support.daemon import omadigest

WAITS = {"hook_event_name": "Notification", "notification_type": "permission_prompt", "message": "May I?"}


def tell(agent, session, event, **options):
    sent = json.dumps({"session_id": session, "cwd": "/home/sam/api", **event})
    result = omadigest("hook", agent, input=sent, **options)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def waiting(daemon):
    return daemon.call("Open")["entries"]


def test_each_session_waits_until_its_own_next_event(dunst, daemon, home):
    daemon.call("SetMode", mode="focus")
    assert omadigest("hooks", "codex", "--yes").returncode == 0
    [group] = json.loads((home / ".codex/hooks.json").read_text())["hooks"]["PermissionRequest"]
    event = {"hook_event_name": "PermissionRequest", "session_id": "c", "cwd": "/home/sam/web"}
    sent = json.dumps({**event, "tool_input": {"command": "make clean"}})
    subprocess.run(["sh", "-c", group["hooks"][0]["command"]], input=sent, text=True, check=True)
    [entry] = waiting(daemon)
    assert entry["headline"] == "Codex is waiting in web — Approval requested: make clean"
    wait_for(dunst.displayed)

    tell("claude-code", "a", WAITS)
    for _ in range(2):
        daemon.call("Hook", app="claude-code", session="b", project="api", waits_for="May I?")
        daemon.call("Digest")
    tell("claude-code", "a", {"hook_event_name": "PostToolUse", "agent_id": "helper"})
    assert len(waiting(daemon)) == 3

    tell("claude-code", "a", {"hook_event_name": "PostToolUse"})
    daemon.call("Hook", app="codex", session="c")
    [entry] = waiting(daemon)
    daemon.call("Done", id=entry["id"])
    daemon.call("Hook", app="claude-code", session="b", project="api", waits_for="May I?")
    assert len(waiting(daemon)) == 1


@pytest.mark.parametrize("sent", [json.dumps(WAITS), "", "[1]"])
def test_a_hook_never_fails_its_agent(sent):
    result = omadigest("hook", "claude-code", input=sent)
    assert (result.returncode, result.stdout, result.stderr[:14]) == (0, "", "Not delivered:")


def test_a_hook_does_not_wait_for_a_daemon_that_hangs(daemon):
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        result = omadigest("hook", "claude-code", input=json.dumps(WAITS))
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    assert (result.returncode, result.stderr) == (0, "Not delivered: OmaDigest does not answer.\n")


@contextmanager
def tmux_server(socket):
    def tmux(*words):
        return subprocess.check_output(["tmux", "-S", socket, "-f", "/dev/null", *words], text=True).strip()

    tmux("new-session", "-d", "-s", "other", "cat")
    try:
        yield tmux
    finally:
        tmux("kill-server")


def test_go_shows_the_agents_tmux_pane(daemon, home):
    socket = str(home / "tmux")
    with tmux_server(socket) as tmux:
        pane = tmux("new-session", "-d", "-s", "work", "-P", "-F", "#{pane_id}", "cat")
        tmux("split-window", "-t", pane, "cat", ";", "new-window", "-t", "work:", "cat")
        tell("claude-code", "a", WAITS, env={**os.environ, "TMUX": f"{socket},1,1", "TMUX_PANE": pane})
        [entry] = waiting(daemon)
        assert entry["go"]["label"] == "Go to its tmux pane"
        assert "tmux attach" in omadigest("go", entry["id"]).stderr

        screen, keyboard = pty.openpty()
        attach = ("tmux", "-S", socket, "attach", "-t", "other")
        with running(*attach, stdin=keyboard, stdout=keyboard, env={**os.environ, "TERM": "xterm"}):
            wait_for(lambda: tmux("list-clients"))
            assert omadigest("go", entry["id"]).returncode == 0
            assert tmux("list-clients", "-F", "#{pane_id}") == pane
        os.close(screen)
        os.close(keyboard)
    assert len(waiting(daemon)) == 1, "looking at it does not answer it"
