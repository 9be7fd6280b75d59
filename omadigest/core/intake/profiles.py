"""Every app profile, and the ways to look one up."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from omadigest.core.intake.layouts import Layout
from omadigest.core.intake.names import NAMELESS, covering, host_of, is_name, listed, slug, spellings
from omadigest.core.intake.profile import Carries, Profile
from omadigest.core.intake.profile_format import read_document
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import AppKind, Privacy
from omadigest.core.text import cleaning

_PRIVATE_KINDS = {AppKind.MESSENGER: Privacy.COUNT, AppKind.SECURITY: Privacy.IGNORE}
# What these send under their own name could be anybody's.
_UNNAMED = {
    Carries.SITES: "whatever it shows without naming a site, which can be private messages",
    Carries.APPS: "every app that gives only this name, private messengers too",
}
_CUMULATIVE = ("aliases", "desktop_entries", "sites", "keywords", "layouts")
_SELF_HOSTED = (AppKind.SECURITY, AppKind.MESSENGER, AppKind.CHAT)
_SERVICE_KINDS = (AppKind.TRACKER, AppKind.PAGING, AppKind.CALENDAR)
# A shorter keyword must be a whole word: "otp" is also in "hotplug".
_DISTINCT_KEYWORD = 6
_EDITION = re.compile(r"(?:-(?:desktop|beta|nightly|canary|dev|bin|git|lite|web|app)|-?for-?linux)+$")


class Profiles:
    def __init__(self) -> None:
        self._by_id: dict[str, Profile] = {}
        self._id_by_name: dict[str, str] = {}
        self._id_by_site: dict[str, str] = {}
        self._id_by_keyword: dict[str, str] = {}
        self._kind_layouts: dict[str, tuple[Layout, ...]] = {}
        self._bots: set[str] = set()
        self.defaults: Mapping[str, Privacy] = {}
        self.agents: Sequence[Profile] = ()

    @classmethod
    def parse(cls, documents: Sequence[Mapping[str, object]]) -> Self:
        """A later document adds to an app's lists, and replaces its other values."""
        profiles = cls()
        for document in map(read_document, documents):
            for name, fields in document.get("apps", {}).items():
                profiles._add(name, fields)
            for kind, layouts in document.get("kinds", {}).items():
                profiles._kind_layouts[kind] = layouts + profiles._kind_layouts.get(kind, ())
            profiles._bots.update(map(slug, document.get("bots", ())))
        profiles.defaults = {profile.id: profile.privacy for profile in profiles}
        profiles.agents = [profile for profile in profiles if profile.kind is AppKind.AGENT]
        return profiles

    def __iter__(self) -> Iterator[Profile]:
        return iter(self._by_id.values())

    def find(self, name: str) -> Profile | None:
        """The profile that a user means by an id, label, alias, desktop entry or site."""
        return self.named(name) or self.at_site(host_of(name))

    def app_id(self, name: str) -> str:
        if not is_name(name):
            # It must not come to mean the notifications that name no app.
            return name.strip()
        if profile := self.find(name):
            return profile.id
        host = host_of(name)
        return host if "." in host and len(spellings(name)) == 1 else self.stranger(name).id

    def app_ids(self, names: str) -> list[str]:
        """For what may be a list. Unless it lists a known app, it may also be one name with a comma."""
        parts = listed(names)
        whole = [] if any(map(self.find, parts)) else [names]
        return list(dict.fromkeys(map(self.app_id, (*whole, *parts))))

    def with_id(self, app_id: str) -> Profile | None:
        return self._by_id.get(app_id)

    def origin(self, app_id: str) -> Origin:
        return (self.find(app_id) or self.stranger(app_id)).origin()

    def named(self, name: str) -> Profile | None:
        keys = [slug(spelling) for spelling in spellings(cleaning.name(name))]
        for key in (*keys, _EDITION.sub("", keys[-1])):
            if profile := self._by_id.get(key) or self._by_id.get(self._id_by_name.get(key, "")):
                return profile
        return None

    def at_site(self, host: str) -> Profile | None:
        for domain in covering(host):
            if domain in self._id_by_site:
                return self._by_id[self._id_by_site[domain]]
        return None

    def stranger(self, name: str, kind: AppKind = AppKind.UNKNOWN, *, entry: str = "") -> Profile:
        """A profile for an app that has none. A fork or wrapper of a private app is private too."""
        label = spellings(cleaning.name(name) or cleaning.name(entry))[-1]
        profile = Profile(id=slug(label) or NAMELESS, label=label or NAMELESS.title(), kind=kind)
        if kin := self._kin(f"{slug(name)}-{slug(entry)}"):
            return replace(profile, kind=kin.kind, privacy=kin.privacy, includes=kin.includes)
        return profile

    def hosted_at(self, host: str) -> Profile | None:
        """The private app that a host such as vaultwarden.example.com is named after."""
        profile = self.named(host.partition(".")[0])
        return (
            profile if profile and profile.kind in _SELF_HOSTED and not profile.privacy.keeps_text else None
        )

    def layouts(self, profile: Profile) -> Iterable[Layout]:
        """The app's own layouts, then those of its kind."""
        kind = AppKind.CHAT if profile.kind is AppKind.MESSENGER else profile.kind
        return profile.layouts + self._kind_layouts.get(kind, ())

    def is_monitor(self, author: str) -> bool:
        """ "PagerDuty" is one, and so is "Grafana Alerts"."""
        key = slug(author)
        named = (self._by_id.get(self._id_by_name.get(name, "")) for name in (key, key.partition("-")[0]))
        return any(profile is not None and profile.kind is AppKind.PAGING for profile in named)

    def is_bot(self, author: str) -> bool:
        if not author:
            return False
        key = slug(author)
        if key in self._bots or not self._bots.isdisjoint(key.split("-")):
            return True
        service = self._by_id.get(self._id_by_name.get(key, ""))
        return service is not None and service.kind in _SERVICE_KINDS

    def _kin(self, names: str) -> Profile | None:
        words = names.replace(".", "-").split("-")
        for keyword, app in self._id_by_keyword.items():
            if keyword in (names if len(keyword) >= _DISTINCT_KEYWORD or not keyword.isascii() else words):
                return self._by_id[app]
        return None

    def _add(self, name: str, fields: dict[str, Any]) -> None:
        key = slug(name)
        old = self._by_id.get(key) or self._by_id.get(self._id_by_name.get(key, ""))
        if fields.get("kind") in _PRIVATE_KINDS:
            fields.setdefault("privacy", _PRIVATE_KINDS[fields["kind"]])
        if fields.get("carries") in _UNNAMED:
            fields = {"privacy": Privacy.COUNT, "includes": _UNNAMED[fields["carries"]], **fields}
        if old is None:
            profile = Profile(**{"id": key or NAMELESS, "label": name, **fields})
        else:
            longer = {part: fields.get(part, ()) + getattr(old, part) for part in _CUMULATIVE}
            profile = replace(old, **(fields | longer))
        self._by_id[profile.id] = profile
        for alias in (profile.label, *profile.aliases, *profile.desktop_entries):
            if spelling := slug(alias):
                self._id_by_name[spelling] = profile.id
        self._id_by_site.update(dict.fromkeys(profile.sites, profile.id))
        self._id_by_keyword.update(dict.fromkeys(filter(None, map(slug, profile.keywords)), profile.id))
