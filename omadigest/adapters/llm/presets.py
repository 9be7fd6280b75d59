"""The packaged settings for well-known servers."""

import tomllib
from typing import Any

from omadigest.adapters import paths


def presets() -> list[dict[str, Any]]:
    with (paths.DATA / "model-presets.toml").open("rb") as file:
        return list(tomllib.load(file)["preset"])
