"""The Waybar tooltip, and the manual's launcher lines with a stand-in for each launcher."""

import json
import os
import select
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.bus import running, wait_for
from tests.support.daemon import COMMAND, omadigest
from tests.support.manual import launcher_line
from tests.support.sources import install_program


def tooltip():
    markup = json.loads(omadigest("status", "--waybar", check=True).stdout)["tooltip"]
    parsed = ElementTree.fromstring(f"<markup>{markup}</markup>")
    assert len(parsed) == 0
    return parsed.text


def test_the_tooltip_lists_the_first_entries_as_text(daemon):
    names = ("Backup", "Import", "Export", "Upload", "Render", "Index")
    for name in names:
        daemon.call("Push", app=name, title=f"{name} failed: a <b>b</b> && {{c}}", category="failure")
    lines = tooltip().splitlines()
    assert lines[0] == "6 things need you"
    assert lines[1:7] == [
        *(f"• {each['headline']}" for each in daemon.call("Open")["entries"][:5]),
        "and 1 more",
    ]
    assert "<b>b</b> && {c}" in lines[1]
    daemon.call("SetSetting", key="private_alerts", value=True)
    assert "failed" not in tooltip()


@pytest.mark.parametrize("launcher", ["rofi", "fuzzel", "walker"])
def test_a_launchers_line_acts_on_the_chosen_entry_and_on_nothing_typed(daemon, home, launcher):
    def run(command, choice):
        stand_in.write_text(f"#!/bin/sh\n{choice}\n")
        path = f"{home}:{Path(sys.executable).parent}:{os.environ['PATH']}"
        line = launcher_line(launcher, command)
        return subprocess.run(
            ["sh", "-c", line], env={**os.environ, "PATH": path}, capture_output=True, text=True
        )

    def still_open():
        return [entry["apps"] for entry in daemon.call("Open")["entries"]]

    stand_in = home / launcher
    stand_in.touch(0o700)
    daemon.call("Push", app="cron", title="Backup failed")
    daemon.call("Push", app="ci", title="Deploy\tof $(it) 'failed", category="failure")
    assert "no action, link or app" in run("go", "grep Deploy").stderr
    # With no match, walker and fuzzel print what was typed.
    assert run("done", "cat >/dev/null; echo --all").returncode == 0
    assert len(still_open()) == 2
    run("done", "grep Deploy")
    assert still_open() == [["cron"]]


def test_the_tooltip_has_no_text_under_a_locker(daemon, home):
    daemon.call("Push", app="cron", title="Backup failed")
    (home / "swaylock").symlink_to(shutil.which("sleep"))
    with running(home / "swaylock", "600"):
        assert "Backup" not in tooltip()
    wait_for(lambda: "Backup failed" in tooltip())


def test_a_following_bar_loses_its_text_as_sharing_starts(bus, home, monkeypatch, request):
    def node(key, kind):
        info = {"state": "running", "props": {"media.class": kind}}
        return {"id": key, "type": "PipeWire:Interface:Node", "info": info}

    link = {"id": 3, "type": "PipeWire:Interface:Link", "info": {"output-node-id": 1, "input-node-id": 2}}
    dump = json.dumps([node(1, "Video/Source"), node(2, "Stream/Input/Video"), link], indent=2)
    (home / "dump").write_text(f"{dump}\n")
    (home / "run/pipewire-0").touch()
    script = f"until [ -e {home}/share ]; do sleep 0.1; done; cat {home}/dump; exec sleep 600"
    install_program(home, monkeypatch, "pw-dump", script)
    request.getfixturevalue("daemon").call("Push", app="cron", title="Backup failed")
    with running(*COMMAND, "status", "--waybar", "--follow", stdout=subprocess.PIPE, bufsize=0) as bar:

        def next_tooltip():
            assert select.select([bar.stdout], [], [], 60)[0]
            return json.loads(bar.stdout.readline())["tooltip"]

        assert "Backup failed" in next_tooltip()
        (home / "share").touch()
        assert "Backup" not in next_tooltip()
