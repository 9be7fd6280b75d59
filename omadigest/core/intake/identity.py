"""Who an origin is by today's profiles, which may be newer than the origin."""

from functools import lru_cache

from omadigest.core.intake.names import covering, host_of
from omadigest.core.intake.profile import Carries, Profile
from omadigest.core.intake.profiles import Profiles
from omadigest.core.records.base import record
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import AppKind, Privacy


@record
class Identity:
    app: str
    label: str
    default: Privacy
    profile: Profile | None
    own_names: tuple[str, ...]
    """Today's id, then those that it has or had besides."""
    wider_names: tuple[str, ...]
    """Those that cover other apps too: its carrier, and the domains above its site."""

    def answers_to(self, app: str) -> bool:
        return app in self.own_names or app in self.wider_names


@lru_cache(maxsize=1024)
def identity(origin: Origin, profiles: Profiles) -> Identity:
    profile = profiles.with_id(origin.app)
    host = origin.site or ("" if profile else _host_in_id(origin))
    if host:
        profile = profiles.at_site(host) or profile
    elif profile is None:
        profile = profiles.named(origin.entry) or profiles.named(origin.app)
    carrier = profiles.named(origin.via)
    own = (profile.id if profile else "", origin.app, host if "." in host else "")
    wider = (
        carrier.id if carrier else origin.via,
        origin.app.removeprefix("phone:"),
        *(_domains(host) if host else _common_domains(profile, carrier)),
    )
    return Identity(
        app=profile.id if profile else origin.app,
        label=profile.label if profile else origin.label,
        default=profile.privacy if profile else _unprofiled_default(origin, host, profiles),
        profile=profile,
        own_names=tuple(dict.fromkeys(filter(None, own))),
        wider_names=tuple(name for name in wider if name and name not in own),
    )


def _host_in_id(origin: Origin) -> str:
    is_site = origin.kind is AppKind.SITE and bool(origin.via)
    return host_of(origin.app.removeprefix("site:")) if is_site else ""


def _domains(host: str) -> list[str]:
    """A top-level domain is left out, since an app may have the same name."""
    return covering(host)[:-1]


def _common_domains(profile: Profile | None, carrier: Profile | None) -> list[str]:
    """For a site whose host was not stored: the domains that it is under, whichever it was."""
    if not (profile and profile.sites and carrier and carrier.carries is Carries.SITES):
        return []
    first, *others = map(_domains, profile.sites)
    return [domain for domain in first if all(domain in other for other in others)]


def _unprofiled_default(origin: Origin, host: str, profiles: Profiles) -> Privacy:
    if host or not origin.default.keeps_text:
        return origin.default
    return profiles.stranger(origin.label, entry=origin.entry).privacy
