"""The apps that this user's rules can name."""

from collections.abc import Iterable, Sequence

from omadigest.core.config import Config
from omadigest.core.intake.names import slug
from omadigest.core.intake.profile import Carries
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import RUN_PROGRAMS, AppKind

_FEW = 3


def _squeezed(name: str) -> str:
    return slug(name).replace("-", "")


def _site_name(origin: Origin) -> str:
    """People call www.youtube.com "youtube", and bbc.co.uk "bbc"."""
    parts = origin.site.split(".")[:-1] if origin.kind is AppKind.SITE else []
    return next((part for part in reversed(parts) if part not in ("co", "com", "org", "ac")), "")


class Apps:
    """Those with a profile, and those that have sent something."""

    def __init__(self, config: Config, seen: Iterable[Origin]) -> None:
        self._config = config
        self._profiles = config.profiles
        self._seen = {origin.app: origin for origin in seen}
        self._seen_by_name = {
            _squeezed(name): app
            for app, origin in self._seen.items()
            for name in (_site_name(origin), origin.label)
            if name
        }

    def known(self, name: str) -> str | None:
        if profile := self._profiles.find(name):
            return profile.id
        return slug(name) if slug(name) in self._seen else self._seen_by_name.get(_squeezed(name))

    def app_id(self, name: str) -> str:
        return self.known(name) or self._profiles.app_id(name)

    def label(self, app: str) -> str:
        return (self._seen.get(app) or self._profiles.origin(app)).label

    def labels(self, apps: Sequence[str]) -> list[str]:
        """All the apps of one kind go by the kind's name."""
        rest, kinds = list(apps), []
        for kind in (*AppKind, "browser") if len(apps) > _FEW else ():
            of_kind = self.of_kind(kind)
            if len(of_kind) > _FEW and set(of_kind) <= set(apps):
                kinds.append("browsers" if kind == "browser" else f"{kind} apps")
                rest = [app for app in rest if app not in of_kind]
        return [*map(self.label, rest), *kinds]

    def keeps_text(self, app: str) -> bool:
        return self._config.privacy.mode(self._seen.get(app) or self._profiles.origin(app)).keeps_text

    def may_carry(self, carrier: str, app: str) -> bool:
        """Whether a notification of `app` could arrive through `carrier`, and so bear both names."""
        outer, inner = self._profiles.find(carrier), self._profiles.find(app)
        is_site = inner is None or bool(inner.sites)
        if outer is None:
            # An app without a profile may be a browser, a terminal or a script.
            return is_site or (inner is not None and inner.kind is AppKind.AGENT)
        if outer.kind in RUN_PROGRAMS:
            return inner is not None and inner.kind is AppKind.AGENT
        return is_site if outer.carries is Carries.SITES else outer.carries is not None

    def kind(self, app: str) -> AppKind:
        return (self._seen.get(app) or self._profiles.origin(app)).kind

    def of_kind(self, kind: str) -> list[str]:
        """Takes an `AppKind`, or "browser". Those that were seen come first."""
        profiled = [
            profile.id
            for profile in self._profiles
            if ("browser" if profile.carries is Carries.SITES else profile.kind) == kind
        ]
        strangers = [app for app in self._seen if self.kind(app) == kind and not self._profiles.find(app)]
        return sorted([*profiled, *strangers], key=lambda app: app not in self._seen)

    def carries_others(self, app: str) -> bool:
        profile = self._profiles.find(app)
        return profile is not None and profile.carries is not None

    def is_blind_browser(self, app: str) -> bool:
        """It shows many sites, and does not say which."""
        profile = self._profiles.find(app)
        return profile is not None and profile.kind is AppKind.SITE and bool(profile.includes)

    @property
    def seen(self) -> list[str]:
        return list(self._seen)

    @property
    def spellings(self) -> list[str]:
        return [app.replace("-", " ") for app in (*self._seen, *(each.id for each in self._profiles))]
