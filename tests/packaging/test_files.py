"""Each file of packaging/ before the tool that will read it."""

import configparser
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from PySide6.QtGui import QImage

from omadigest import __version__
from omadigest.adapters.bus.names import APP_ID, DAEMON
from omadigest.app.main import COMMANDS
from omadigest.panel import icons
from omadigest.panel.tray import APP_LOOK

ROOT = Path(__file__).resolve().parents[2]
PACKAGING = ROOT / "packaging"


def run(*command, **options):
    """Its output. A complaint on standard error is a failure too."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def section(file, name):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(PACKAGING / file)
    return parser[name]


@pytest.mark.parametrize("name", [f"{APP_ID}.desktop", "autostart.desktop"])
def test_desktop_entries_are_valid(name):
    assert run("desktop-file-validate", PACKAGING / name) == ""
    assert section(name, "Desktop Entry")["Icon"] == APP_ID


def test_appstream_misses_nothing_but_a_home_page():
    path = PACKAGING / f"{APP_ID}.metainfo.xml"
    report = subprocess.run(["appstreamcli", "validate", "--no-net", path], capture_output=True, text=True)

    assert "Validation" in report.stdout
    assert set(re.findall(r"^[EW]: \S+ (\S+)", report.stdout, re.MULTILINE)) <= {"url-homepage-missing"}
    assert (PACKAGING / ElementTree.parse(path).findtext("launchable")).exists()


def test_the_unit_waits_for_the_daemons_name_and_spares_the_watchdog():
    """tests/packaging/test_install.py has systemd verify it, as installed."""
    service = section("omadigest.service", "Service")

    assert (service["BusName"], service["Restart"], service["KillMode"]) == (DAEMON, "on-failure", "process")


def test_the_icon_is_the_panels_mark():
    icon = (PACKAGING / f"icons/{APP_ID}.svg").read_text()

    assert f'd="{icons.paths()[APP_LOOK.icon]}"' in icon
    assert APP_LOOK.colour in icon


@pytest.mark.parametrize("icon", sorted(PACKAGING.glob("icons/*")), ids=lambda path: path.name)
def test_icons_draw(icon, qapp):
    image = QImage(str(icon))

    assert {image.pixelColor(image.width() // 2, y).alpha() for y in range(image.height())} >= {0, 255}


def test_the_man_page_is_up_to_date():
    page = runpy.run_path(str(ROOT / "scripts/make_man_page.py"))["page"]()

    assert (PACKAGING / "omadigest.1").read_text() == page, "Run: .venv/bin/python scripts/make_man_page.py"


def test_the_man_page_renders_every_command():
    environment = {**os.environ, "MANWIDTH": "100", "LC_ALL": "C.UTF-8"}
    man = shutil.which("man.REAL") or "man"  # Ubuntu's minimal images put an apology in its place.
    text = run(man, "--warnings=w", "--local-file", PACKAGING / "omadigest.1", env=environment)

    for name in (*(name for names in COMMANDS.values() for name in names), "privacy set"):
        assert f"omadigest {name}" in text
    assert "--waybar" in text


# Outside an interactive shell, each needs a stand-in for the part that waits for Tab.
COMPLETING = {
    "bash": 'source "$0"; COMP_WORDS=(omadigest unin); COMP_CWORD=1; '
    'complete -p omadigest && _omadigest_completion omadigest; echo "${COMPREPLY[@]}"',
    "zsh": 'compdef() { :; }; _describe() { print -l "${(@P)3}"; }; words=(omadigest unin); CURRENT=2; '
    'source "$0"; true',
    "fish": "source $argv[1]; complete --do-complete 'omadigest unin'",
}


@pytest.mark.parametrize("shell", COMPLETING)
def test_shells_complete_a_command(shell, home, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")

    assert "uninstall" in run(shell, "-c", COMPLETING[shell], PACKAGING / f"completions/omadigest.{shell}")


def test_the_pkgbuild_names_this_version_and_every_dependency(home):
    shutil.copy(PACKAGING / "arch/PKGBUILD", home)
    user = {}
    if os.geteuid() == 0:  # makepkg refuses root.
        user = {"user": "nobody"}
        shutil.chown(home, **user)
    # It wants to find pacman, though this never runs it.
    environment = {"PATH": os.defpath, "HOME": str(home), "PACMAN": "false"}
    info = run("makepkg", "--printsrcinfo", cwd=home, env=environment, **user)

    assert f"pkgver = {__version__}\n" in info
    named = set(re.findall(r"\t(?:opt)?depends = (?:python-)?([\w-]+)", info))
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert {Requirement(each).name.lower().removesuffix("-essentials") for each in required} <= named


def test_shell_scripts_pass_shellcheck():
    scripts = [
        path
        for path in (*ROOT.glob("scripts/*"), *ROOT.glob(".ci/*"), *PACKAGING.glob("*/*"))
        if path.is_file() and re.search(b"^#!.*bash|^# shellcheck shell=", path.read_bytes(), re.MULTILINE)
    ]

    assert {"run", "test", "setup.sh", "PKGBUILD"} <= {path.name for path in scripts}
    assert run("shellcheck", "--external-sources", "--source-path=SCRIPTDIR", *scripts) == ""
