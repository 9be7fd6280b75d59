"""Sources other than notifications. Each is a package with a `feeds(settings, host)` function."""

from importlib import import_module

from omadigest.adapters.sources.feed import Feed, Host
from omadigest.core.settings.sources import SourceSettings


def open_feeds(source: str, settings: SourceSettings, host: Host) -> list[Feed]:
    """A source's code is not imported until then."""
    feeds: list[Feed] = import_module(f"{__name__}.{source}").feeds(settings, host)
    return feeds
