"""The watcher, on real inotify."""

import asyncio

import pytest

from omadigest.adapters.config.watcher import watch_config
from omadigest.core import limits
from tests.support.bus import eventually


@pytest.fixture
async def watch(tmp_path, monkeypatch):
    """Starts watching, and gives what one file held at each change."""
    monkeypatch.setattr(limits, "CONFIG_SETTLE", 0)
    stops = []

    def start(name):
        seen, path = [], tmp_path / "home/config" / name
        stops.append(
            watch_config(tmp_path / "home/config", lambda: seen.append(path.exists() and path.read_text()))
        )
        return seen

    yield start
    for stop in stops:
        stop()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


async def turns():
    """Enough for an event that is already queued to be read and acted on."""
    for _ in range(10):
        await asyncio.sleep(0)


async def test_a_folder_made_later_is_watched(tmp_path, watch):
    seen = watch("templates/mine.toml")
    for text in ("one", "two"):
        write(tmp_path / "home/config/templates/mine.toml", text)
        await eventually(lambda text=text: text in seen)


async def test_an_edit_behind_a_link_is_seen_and_so_is_a_new_target(tmp_path, watch):
    write(tmp_path / "dots-1/rules.toml", "")
    write(tmp_path / "dots-2/rules.toml", "three")
    (tmp_path / "dots").symlink_to("dots-1")
    (tmp_path / "home/config").mkdir(parents=True)
    (tmp_path / "home/config/rules.toml").symlink_to("../../dots/rules.toml")
    seen = watch("rules.toml")

    write(tmp_path / "dots-1/rules.toml", "one")
    await eventually(lambda: "one" in seen)
    write(tmp_path / "dots-1/draft", "two").replace(tmp_path / "dots-1/rules.toml")
    await eventually(lambda: "two" in seen)
    (tmp_path / "dots").unlink()
    (tmp_path / "dots").symlink_to("dots-2")
    await eventually(lambda: "three" in seen)


async def test_neither_a_half_written_file_nor_a_swap_file_is_acted_on(tmp_path, watch):
    path = write(tmp_path / "home/config/privacy.toml", "old")
    seen = watch("privacy.toml")
    write(path.with_name(".privacy.toml.swp"), "x")
    await turns()
    with path.open("w") as file:
        print("half", end="", file=file, flush=True)
        await turns()
        file.write(" and whole")
    await eventually(lambda: seen)
    assert seen == ["half and whole"]
