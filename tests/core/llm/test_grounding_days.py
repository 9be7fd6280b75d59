"""Entries that a capable model wrote and labelled for the fixture days, each against a third of its day."""

import json
from datetime import UTC
from pathlib import Path

import pytest

from omadigest.adapters import paths
from omadigest.core.groups.story import tell
from omadigest.core.llm.grounding.check import Grounding, item_text
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.fixtures import parse_fixture
from tests.support.world import World

DAYS = ("demo-day", *(f"labelled/tuning-day-{number}" for number in (1, 2, 3)))
LINES = Path(__file__).with_name("model-entries.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def reviews():
    """By a notification's id: the item that it became, and the grounding of its review."""
    found = {}
    for day in DAYS:
        lines = parse_fixture(paths.bundled(f"fixtures/{day}.jsonl").read_bytes(), UTC)
        size = len(lines) // 3 + 1
        for start in range(0, len(lines), size):
            world = World(Mode.FOCUS, start=lines[start].at)
            world.set_privacy("element", "local")
            items = {line.id: item for line in lines[start : start + size] if (item := world.receive(line))}
            shown = [item_text(item) for item in items.values() if item.is_trusted]
            grounding = Grounding(shown, world.broker.config.languages, world.now, UTC)
            found |= {key: (item, grounding) for key, item in items.items()}
    return found


@pytest.mark.parametrize("is_true", [True, False], ids=["kept", "stopped"])
def test_no_entry_is_misjudged_but_those_known_to_be(reviews, is_true):
    entries = [entry for entry in map(json.loads, LINES) if entry["true"] is is_true]
    misjudged = {}
    for entry in entries:
        stories = [tell(reviews[key][0] for key in group) for group in entry["cites"]]
        _, grounding = reviews[entry["cites"][0][0]]
        flaw = grounding.flaw(entry["headline"], entry["detail"], stories)
        if (flaw is None) is not is_true and not entry.get("misjudged"):
            misjudged[entry["headline"]] = flaw
    assert entries
    assert misjudged == {}
