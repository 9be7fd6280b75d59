"""What is known about one app."""

from enum import StrEnum
from functools import lru_cache

from omadigest.core.intake.layouts import Layout
from omadigest.core.records.base import record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import AppKind, Intent, Privacy

# Thousands of items share a few origins.
_shared_origin = lru_cache(maxsize=256)(Origin)


class Carries(StrEnum):
    """Whose notifications an app passes on."""

    SITES = "sites"  # a browser that names the site
    PHONE_APPS = "phone-apps"  # a relay that always names the phone's app
    PHONE_APPS_AND_SMS = "phone-apps-and-sms"  # for an SMS, it names the sender instead
    APPS = "apps"  # a runtime such as Electron, whose name yields to the app's own


@record
class Profile:
    id: str
    label: str
    kind: AppKind = AppKind.UNKNOWN
    privacy: Privacy = Privacy.LOCAL
    aliases: tuple[str, ...] = ()
    desktop_entries: tuple[str, ...] = ()
    """Also Flatpak ids and Android packages."""
    sites: tuple[str, ...] = ()
    """Each covers its subdomains."""
    web: str = ""
    """The host of its web client."""
    keywords: tuple[str, ...] = ()
    """An unknown app with one of these in its name gets this kind and default privacy."""
    includes: str = ""
    """What keeping its text would include. If this is given, the user is asked once whether to keep it."""
    carries: Carries | None = None
    intent: Intent | None = None
    """What its notifications are about when their words say nothing else."""
    withdraws_when_read: bool = False
    """It takes a popup back because the message was read, and not on a timer."""
    layouts: tuple[Layout, ...] = ()

    def origin(self, via: str = "", *, site: str = "", entry: str = "", shareable: bool = True) -> Origin:
        return _shared_origin(
            app=self.id,
            label=self.label,
            kind=self.kind,
            via=via,
            default=self.privacy,
            site=site,
            entry=entry,
            shareable=shareable,
        )
