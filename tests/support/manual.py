"""What the manual tells a user to paste, so that the tests run those very lines."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs/panel.md"


def from_the_manual(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]


def launcher_line(launcher, command):
    """The manual shows `go`, and says to put `done` in its place."""
    (line,) = re.findall(
        rf"^(omadigest open .*\| {launcher} .* omadigest) go$", MANUAL.read_text(), re.MULTILINE
    )
    return f"{line} {command}"
