"""The manual against the code."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from omadigest.adapters.config.files import ConfigFiles
from omadigest.core.settings.general import Settings
from omadigest.core.settings.section import SettingsTable

DOCS = Path(__file__).parents[3] / "docs"


def rows(section, above=""):
    for name, value in section:
        if isinstance(value, SettingsTable):
            yield from rows(value, f"{above}{name}.")
        else:
            meaning = type(section).model_fields[name].description
            yield f"| `{above}{name}` | `{json.dumps(value)}` | {meaning.rstrip('.')} |"


def test_the_page_lists_every_setting_with_its_default_and_meaning():
    settings = (DOCS / "configuration.md").read_text().partition("\n## Every setting")[2]
    assert [line for line in settings.splitlines() if line.startswith("| `")] == list(rows(Settings()))


@pytest.mark.parametrize("page", ["configuration.md", "rules.md"])
def test_the_examples_are_valid_files(page, tmp_path):
    examples = re.findall(r"```toml\n# (\S+)\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert examples
    (tmp_path / "templates").mkdir()
    for name, text in examples:
        assert tomllib.loads(text)
        (tmp_path / name).write_text(text)
    files = ConfigFiles(tmp_path, None)
    files.load()
    assert files.problems == []
