"""The labelled days in fixtures/days, by reader."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path
from typing import Any

from omadigest.core.records.arrival import Notification
from omadigest.core.replay.fixtures import notifications_in, parse_fixture

DAYS = Path(__file__).parent.parent / "fixtures" / "days"

Label = Mapping[str, Any]


@dataclass(frozen=True)
class LabelledDays:
    id: str
    name: str
    language: str
    held_out: bool
    drill: bool
    """Not a natural day: it is dense with what is rare, and is only trained on."""
    terse: bool
    """Its idle lines are shorter and plainer than its asks, which makes it easier than life."""
    notifications: list[Notification]
    labels: Mapping[str, Label]


def labelled_days(*readers: str) -> list[LabelledDays]:
    """Everybody's, unless readers are named."""
    found = []
    for reader, about in tomllib.loads((DAYS / "readers.toml").read_text("utf-8")).items():
        if readers and reader not in readers:
            continue
        data = (DAYS / f"{reader}.jsonl").read_bytes()
        lines = parse_fixture(data, UTC)
        assert isinstance(lines, list)
        found.append(
            LabelledDays(
                id=reader,
                name=about["name"],
                language=about["language"],
                held_out=about.get("held_out", False),
                drill=about.get("drill", False),
                terse=about.get("terse", False),
                notifications=notifications_in(lines),
                labels={line["id"]: line["expect"] for line in map(json.loads, data.splitlines())},
            )
        )
    return found
