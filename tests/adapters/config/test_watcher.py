"""The watcher, on real inotify."""

import asyncio

import pytest

from omadigest.adapters.config.watcher import _Watcher, watch_config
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


async def test_nothing_beside_a_linked_folder_or_the_zones_link_wakes_it(tmp_path, watch, monkeypatch):
    woken, read = [], _Watcher._read
    monkeypatch.setattr(_Watcher, "_read", lambda self: woken.append(read(self)))
    write(tmp_path / "dots/omadigest/rules.toml", "")
    write(tmp_path / "zones/Oslo", "")
    for link, target in (("home/config", "dots/omadigest"), ("etc/localtime", "zones/Oslo")):
        (tmp_path / link).parent.mkdir()
        (tmp_path / link).symlink_to(tmp_path / target)
    monkeypatch.setenv("TZ", str(tmp_path / "etc/localtime"))
    seen = watch("rules.toml")
    for folder in (".", "home", "etc", "dots"):
        write(tmp_path / folder / "another program's", "x").unlink()
    await turns()
    assert not woken

    (tmp_path / "etc/new").symlink_to(write(tmp_path / "elsewhere/Lima", ""))
    (tmp_path / "etc/new").replace(tmp_path / "etc/localtime")
    await eventually(lambda: seen)


async def test_a_linked_folder_is_found_again_after_it_was_gone_for_a_while(tmp_path, watch):
    link, rules = tmp_path / "home/config", write(tmp_path / "dots/rules.toml", "one")
    link.parent.mkdir()
    link.symlink_to(rules.parent)
    seen = watch("rules.toml")
    link.unlink()
    await eventually(lambda: False in seen)
    link.symlink_to(rules.parent)
    await eventually(lambda: "one" in seen)
    rules.write_text("two")
    await eventually(lambda: "two" in seen)
