"""Which privacy mode applies to a sender."""

from collections.abc import Iterable, Mapping
from dataclasses import field

from omadigest.core.intake.identity import Identity, identity
from omadigest.core.intake.profiles import Profiles
from omadigest.core.records.base import record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Audience, Privacy

_LOOSENESS = {mode: rank for rank, mode in enumerate(Privacy)}


def strictest(modes: Iterable[Privacy]) -> Privacy:
    return min(modes, key=_LOOSENESS.__getitem__)


@record
class PrivacyPolicy:
    explicit: Mapping[str, Privacy] = field(default_factory=dict)
    """The user's settings, by app id."""
    profiles: Profiles = field(default_factory=Profiles)
    inherited: Mapping[str, Privacy] = field(default_factory=dict)
    """The apps whose text an earlier version kept, each with the default that the upgrade gave it."""
    unreadable: bool = False
    """The user's settings are unknown. Nothing new is kept, nothing is shared, and nothing is erased."""
    allow_all: bool = False
    """Every app is local, for replays."""

    def mode(self, origin: Origin) -> Privacy:
        if self.allow_all:
            return Privacy.LOCAL
        if self.unreadable:
            return Privacy.IGNORE
        app = self.identity(origin)
        modes = [self.explicit[name] for name in (*app.own_names, *app.wider_names) if name in self.explicit]
        if not self.is_set(origin):
            default = Privacy.LOCAL if self.is_inherited(origin) else app.default
            # Sharing a browser, a domain or a phone covers its ordinary apps, but opens up no private one.
            if not (modes and default.keeps_text):
                modes.append(default)
        if not origin.shareable:
            modes.append(Privacy.LOCAL)
        return strictest(modes)

    def identity(self, origin: Origin) -> Identity:
        return identity(origin, self.profiles)

    def is_set(self, origin: Origin) -> bool:
        """Whether the user has given this very app a mode."""
        return any(name in self.explicit for name in self.identity(origin).own_names)

    def is_inherited(self, origin: Origin) -> bool:
        if origin.app not in self.inherited:
            return False
        app = self.identity(origin)
        # A profile that the user has made private since then counts as their answer.
        return app.default is self.inherited[origin.app] or (
            app.profile is None and app.default is Privacy.COUNT
        )

    def allows(self, audience: Audience, origins: Iterable[Origin]) -> bool:
        """Whether the audience may read text that was derived from all of these origins."""
        if audience is Audience.LOCAL:
            return True
        return all(self.mode(origin) is Privacy.SHARE for origin in origins)
