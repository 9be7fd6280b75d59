"""The best way from an entry to where it came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import field
from enum import StrEnum
from urllib.parse import urlsplit

from omadigest.core import limits
from omadigest.core.config import Config, CurrentConfig
from omadigest.core.entries.addresses import entity_address, site_address
from omadigest.core.intake.names import NAMELESS
from omadigest.core.intake.profile import Carries
from omadigest.core.records.base import record
from omadigest.core.records.digest import Entry
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.terminal import Terminal
from omadigest.core.records.vocabulary import AppKind, Intent, Source
from omadigest.core.state import Table

# Starting one of these again would not show what it spoke of.
_NOT_TO_START = (AppKind.SCRIPT, AppKind.TERMINAL, AppKind.AGENT)
_CHANGE = re.compile(r"\bPR\b|pull request", re.IGNORECASE)


class Via(StrEnum):
    ACTION = "action"
    LINK = "link"
    APP = "app"
    LIST = "list"
    NONE = "none"


@record
class Way:
    via: Via
    target: str = field(default="", repr=False)
    """The sender's id, an address, a desktop entry's id, or the server's name."""
    label: str = field(default="", repr=False)
    item: str = ""
    """The source that it leads to, if it leads to one."""
    terminal: Terminal | None = None


class Reach:
    """What the desktop offers now. By itself it is a replay's, where only the senders are known to exist."""

    def can_invoke(self, item_id: str) -> bool:
        return False

    def can_reply(self, item_id: str) -> bool:
        return False

    def app(self, names: Sequence[str], *, is_sender: bool) -> tuple[str, str] | None:
        """The id and name of the first installed app among these. The last of `names` is a label."""
        return (names[0], names[-1]) if is_sender else None

    def can_show(self, terminal: Terminal) -> bool:
        return False

    def server_with_list(self) -> str:
        return ""


class Ways:
    def __init__(self, config: CurrentConfig, items: Table[Item]) -> None:
        self._config = config
        self._items = items
        self.reach = Reach()

    def of(self, entry: Entry) -> Iterator[Way]:
        """The best first. Advertising and bait get no link and no action, which may open one."""
        config, items = self._config(), self._sources(entry)
        trusted = [item for item in items if item.is_trusted]
        origins = [item.origin for item in items] or [each.origin for each in reversed(entry.snapshots)]
        # What needed the user was trusted when its items were still there to say so.
        vouched = [item.origin for item in trusted] if items or not entry.needs_you else origins

        for item in trusted:
            if item.terminal and self.reach.can_show(item.terminal):
                label = "Go to its tmux pane" if item.terminal.tmux_pane else "Go to its terminal"
                yield Way(
                    via=Via.APP,
                    target=item.terminal.tmux_pane or "terminal",
                    label=label,
                    terminal=item.terminal,
                )
            if self.reach.can_invoke(item.id):
                yield Way(via=Via.ACTION, target=item.app, label=f"Open in {item.origin.label}", item=item.id)
        yield from _links([entry.link])
        yield from _links(_entity_addresses(entry, trusted, vouched, config))
        yield from _links([site_address(origin) for origin in vouched])
        for origin in dict.fromkeys(origins):
            yield from self._apps(origin, config)
        if any(origin.source is Source.NOTIFICATION for origin in origins) and (
            server := self.reach.server_with_list()
        ):
            yield Way(via=Via.LIST, target=server, label="Show notifications")

    def best(self, entry: Entry) -> Way:
        return next(self.of(entry), Way(via=Via.NONE))

    def answerable(self, entry: Entry) -> str | None:
        """The source that a reply would go to. Among several people, it could be the wrong one."""
        asks = self._items.among(entry.asks[-limits.GROUP_ITEMS :]) or self._sources(entry)
        if len({(item.app, item.author, item.place) for item in asks}) > 1:
            return None
        return next((item.id for item in reversed(asks) if self.reach.can_reply(item.id)), None)

    def _sources(self, entry: Entry) -> list[Item]:
        """Its asks and then the others, the newest first."""
        ids = (*entry.sources[-limits.GROUP_ITEMS :], *entry.asks[-limits.GROUP_ITEMS :])
        return self._items.among(dict.fromkeys(reversed(ids)))

    def _apps(self, origin: Origin, config: Config) -> Iterator[Way]:
        carrier = config.profiles.named(origin.via)
        in_browser = carrier is not None and carrier.carries is Carries.SITES
        profile = carrier if in_browser else config.privacy.identity(origin).profile
        is_sender = origin.source is Source.NOTIFICATION and (in_browser or not origin.via)
        if origin.kind in _NOT_TO_START or origin.app == NAMELESS or not (profile or is_sender):
            return
        if profile:
            names = [*profile.desktop_entries, profile.id, *profile.aliases, profile.label]
        else:
            names = [origin.entry or origin.app, origin.app, origin.label]
        if app := self.reach.app(names, is_sender=is_sender and bool(profile or origin.entry)):
            yield Way(via=Via.APP, target=app[0], label=f"Open {app[1]}")
        elif profile:
            # A bare domain is a maker's front page, and a host under one is the app itself.
            hosts = [*(site for site in profile.sites[:1] if site.count(".") > 1), profile.web]
            yield from _links([f"https://{host}/" for host in hosts if host])


def _entity_addresses(
    entry: Entry, trusted: Sequence[Item], vouched: Sequence[Origin], config: Config
) -> list[str]:
    named = [(entity, item.origin) for item in trusted for entity in item.entities]
    if vouched and not trusted:
        named = [(entity, vouched[0]) for entity in entry.entities]
    text = " ".join(f"{each.title} {each.body}" for each in entry.snapshots) if named else ""
    is_change = entry.intent is Intent.REVIEW or _CHANGE.search(text) is not None
    forge = config.settings.sources.github.url
    return [entity_address(entity, origin, forge, is_change=is_change) for entity, origin in named]


def _links(addresses: Sequence[str]) -> Iterator[Way]:
    for address in addresses:
        if host := link_host(address):
            yield Way(via=Via.LINK, target=address, label=f"Open on {host}")


def link_host(address: str) -> str:
    """Empty for all but a web address."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.scheme in ("http", "https") else ""
