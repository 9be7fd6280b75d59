import os
import shlex
import shutil

import pytest


class Systemctl:
    """A stand-in that notes its arguments."""

    def __init__(self, folder):
        self._folder = folder
        self._log = folder / "calls"
        self.behave("")

    def behave(self, script):
        program = self._folder / "systemctl"
        program.write_text(f'#!/bin/sh\necho "$*" >>{shlex.quote(str(self._log))}\n{script}\n')
        program.chmod(0o755)

    def remove(self, monkeypatch):
        shutil.rmtree(self._folder)
        monkeypatch.setenv("PATH", str(self._folder))

    @property
    def calls(self):
        return self._log.read_text().splitlines() if self._log.exists() else []


@pytest.fixture(autouse=True)
def systemctl(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("systemctl")
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return Systemctl(folder)


@pytest.fixture
def files_at_home(home):
    """Gives each file's content and time of change."""
    return lambda: {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in home.rglob("*") if path.is_file()
    }
