"""GitHub's notifications API, read-only."""

from datetime import tzinfo

from omadigest.adapters.sources.feed import Feed
from omadigest.adapters.sources.github.inbox import GitHubInbox
from omadigest.core.settings.sources import GitHubSettings


def feeds(settings: GitHubSettings, _zone: tzinfo) -> list[Feed]:
    return [GitHubInbox(settings)]
