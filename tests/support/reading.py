"""Notifications as real apps send them, and a reader with the packaged data."""

from dataclasses import replace

from omadigest.core.inbox.reader import Reader
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.replay.explain import grouped
from omadigest.core.settings.general import Settings
from tests.support.world import packaged_config

NOON = 1_773_144_000.0


def reader(profiles=None, paging_sites=()):
    config = replace(packaged_config(), settings=Settings(paging_sites=paging_sites))
    return Reader(replace(config, profiles=profiles or config.profiles))


def read(notification, using=None, privacy=Privacy.LOCAL):
    using = using or reader()
    item = using.read(notification, using.identify(notification), id="n1", at=NOON, privacy=privacy)
    return grouped([item], packaged_config())[0]


def popup(app, title="Title", body="", *, entry=None, actions=(), replaces="", **hints):
    """A hint's name is written with underscores for its hyphens."""
    named = {key.replace("_", "-"): value for key, value in hints.items()}
    if entry:
        named["desktop-entry"] = entry
    return Notification(
        app_name=app, summary=title, body=body, hints=named, actions=actions, replaces=replaces
    )


def site(host, title="Title", body="text", **hints):
    line = f'<a href="https://{host}/">{host}</a>'
    return popup("Google Chrome", title, f"{line}\n\n{body}", entry="google-chrome", **hints)


def kdeconnect(title, body, **hints):
    entry = "org.kde.kdeconnect.daemon"
    return popup("KDE Connect", title, body, entry=entry, x_kde_origin_name="Pocket Phone", **hints)


def gsconnect(title, body, package=None):
    replaces = f"device|0|{package}|1|null|10123" if package else ""
    return popup("", title, body, entry="org.gnome.Shell.Extensions.GSConnect", replaces=replaces)
