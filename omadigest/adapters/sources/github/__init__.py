"""GitHub's notifications API, read-only."""

from omadigest.adapters.sources.feed import Feed, Host
from omadigest.adapters.sources.github.inbox import Inbox
from omadigest.core.settings.sources import GitHubSettings


def feeds(settings: GitHubSettings, _host: Host) -> list[Feed]:
    return [Inbox(settings)]
