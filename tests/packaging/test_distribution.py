"""OmaDigest as a user gets it: installed outside the checkout, from a wheel and from a git URL."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from omadigest.adapters.bus.names import APP_ID
from tests.support.bus import running, wait_for

ROOT = Path(__file__).resolve().parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    """By way of the source archive, so that a file missing from either shows."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    """A repository of the working tree, so that what is tested need not be committed yet."""
    git = ("git", f"--git-dir={folder}", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", "--bare", folder)
    run(*git, "--work-tree=.", "add", "--all", cwd=ROOT)
    run(*git, "--work-tree=.", "commit", "--no-gpg-sign", "--message=Snapshot", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[built_wheel, git_url])
def installed(request, tmp_path_factory):
    """The `bin` folder of a new environment, which borrows only the third-party packages of this one."""
    folder = tmp_path_factory.mktemp("installed") / "my tools"
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/python*/site-packages")
    # A folder that a .pth file names has its own .pth files ignored, the checkout's editable one among them.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    source = request.param(tmp_path_factory.mktemp("source"))
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(folder / "bin/python", "-P", "-m", "pip", "install", *options, source)
    return folder / "bin"


@pytest.fixture(autouse=True)
def away_from_the_checkout(home, monkeypatch):
    monkeypatch.chdir(home)
    for variable in ("PYTHONPATH", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(variable, raising=False)


def test_the_demo_prints_digests_from_the_installed_copy(installed):
    where = run(installed / "python", "-c", "from omadigest.adapters import paths; print(paths.bundled(''))")

    assert where.startswith(str(installed.parent))
    assert json.loads(run(installed / "omadigest", "demo", "--json"))["digests"]


def test_the_panel_opens(installed, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    with running(installed / "omadigest", "demo", stderr=subprocess.PIPE, text=True) as demo:
        search = [
            "xdotool",
            "search",
            "--all",
            "--onlyvisible",
            "--pid",
            str(demo.pid),
            "--class",
            "omadigest",
        ]
        wait_for(lambda: demo.poll() is not None or subprocess.run(search, capture_output=True).stdout, 60)
        assert demo.poll() is None, demo.stderr.read()
        demo.terminate()
        assert "qml" not in demo.communicate()[1].lower()


def test_install_names_the_installed_copy(installed, home):
    run(installed / "omadigest", "install")

    assert f'Exec="{installed}/python"' in (home / f"config/autostart/{APP_ID}.desktop").read_text()
    assert run(home / ".local/bin/omadigest", "--version").startswith("omadigest")
