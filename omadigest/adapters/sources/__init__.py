"""Sources other than notifications. Each is a package with a `feeds(settings, zone)` function."""

from datetime import tzinfo
from importlib import import_module

from omadigest.adapters.sources.feed import Feed
from omadigest.core.settings.sources import SourceSettings


def open_feeds(source: str, settings: SourceSettings, zone: tzinfo) -> list[Feed]:
    """A source's code is not imported until then."""
    feeds: list[Feed] = import_module(f"{__name__}.{source}").feeds(settings, zone)
    return feeds
