"""Which privacy mode applies to a sender."""

from collections.abc import Iterable, Mapping
from dataclasses import field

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
    defaults: Mapping[str, Privacy] = field(default_factory=dict)
    """The defaults of today's profiles, which may be newer than a stored origin's."""
    unreadable: bool = False
    """The user's settings are unknown. Nothing new is kept, nothing is shared, and nothing is erased."""
    allow_all: bool = False
    """Every app is local, for replays."""

    def mode(self, origin: Origin) -> Privacy:
        if self.allow_all:
            return Privacy.LOCAL
        if self.unreadable:
            return Privacy.IGNORE
        own = self.explicit.get(origin.app)
        default = self.defaults.get(origin.app, origin.default)
        carrier = self.explicit.get(origin.via)
        if carrier is None:
            return own or default
        # Sharing a browser or a phone covers its ordinary apps, but never opens up a private one.
        if own is None and default.keeps_text:
            return carrier
        return strictest((own or default, carrier))

    def allows(self, audience: Audience, origins: Iterable[Origin]) -> bool:
        """Whether the audience may read text that was derived from all of these origins."""
        if audience is Audience.LOCAL:
            return True
        return all(self.mode(origin) is Privacy.SHARE for origin in origins)
