"""Slips that would otherwise leave an app's text stored in silence."""

import pytest

from omadigest.adapters.config.files import ConfigFiles
from omadigest.core.records.vocabulary import Privacy


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Privacy.toml", "did you mean privacy.toml?"),
        ("privacy.toml.txt", "did you mean privacy.toml?"),
        ("privcy.yaml", "did you mean privacy.toml?"),
        ("config.toml", "did you mean settings.toml?"),
        ("mine.toml", "only settings.toml, "),
        ("templates/day.toml.txt", "did you mean day.toml?"),
        ("privacy.toml~", None),
        ("privacy.toml.bak", None),
        (".privacy.toml.swp", None),
        ("README.md", None),
    ],
)
def test_a_stray_file_is_named_with_the_one_that_was_meant(tmp_path, name, told):
    files = ConfigFiles(tmp_path, None)
    files.load()
    (tmp_path / "templates").mkdir()
    (tmp_path / name).write_text("")
    assert [name in problem and told in problem for problem in files.problems] == ([True] if told else [])


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("slack and discord", "its own line"),
        ("slack/discord", "its own line"),
        ("*", "line 2"),
        ("???", "line 2"),
    ],
)
def test_what_cannot_be_one_app_is_named(tmp_path, name, told):
    (tmp_path / "privacy.toml").write_text(f'[apps]\n"{name}" = "ignore"\n')
    files = ConfigFiles(tmp_path, None)
    files.load()
    [problem] = files.problems
    assert told in problem


def test_setting_one_app_of_a_list_leaves_the_others(tmp_path):
    (tmp_path / "privacy.toml").write_text('[apps]\n"slack, Discord" = "ignore"\n')
    files = ConfigFiles(tmp_path, None)
    files.set_privacy("slack", Privacy.LOCAL)
    assert files.load().privacy.explicit == {"slack": "local", "discord": "ignore"}
