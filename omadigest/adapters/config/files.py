"""The config folder as a whole: everything that it says, and each change that the daemon can make to it."""

from collections.abc import Mapping, MutableMapping, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import Any, TypeVar

from omadigest.adapters.config import packaged
from omadigest.adapters.config.folder import Build, FileReading, Folder
from omadigest.adapters.config.host import local_zone, login_names
from omadigest.adapters.config.privacy import may_hold_privacy, misspelt_apps, parse_privacy, put_mode
from omadigest.adapters.config.rules import with_rules
from omadigest.adapters.config.strays import strays
from omadigest.adapters.config.toml import edited, parse, update_table
from omadigest.api.errors import BadInputError, LimitError, NotFoundError
from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.documents import did_you_mean, validated
from omadigest.core.intake.privacy import PrivacyPolicy, strictest
from omadigest.core.intake.profiles import Profiles
from omadigest.core.quiet.causes import check_hours
from omadigest.core.records.rule import Rule
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.rules.document import parse_rules
from omadigest.core.settings.general import Settings
from omadigest.core.templates.document import parse_template, template_id, template_table

_T = TypeVar("_T")

SETTINGS = "settings.toml"
PRIVACY = "privacy.toml"
RULES = "rules.toml"
APPS = "apps.toml"
TEMPLATES = "templates"

_NOTHING_KEPT = "Nothing is being kept"


def _settings(document: Mapping[str, Any]) -> Settings:
    settings = validated(Settings, document)
    check_hours(settings.quiet.auto)
    return settings


class ConfigFiles:
    """A change is written at once, and takes effect with the next `load`."""

    def __init__(self, folder: Path | None, last_good: Path | None) -> None:
        self.folder = folder
        self._faults: list[str] = []
        self._files = Folder(folder, last_good, never_empty=(PRIVACY,))
        self._own_apps: tuple[Mapping[str, Any], Profiles] | None = None

    @property
    def problems(self) -> list[str]:
        """Stray files are looked for each time, since they change without causing a load."""
        if self.folder is None:
            return self._faults
        return [*self._faults, *strays(self.folder, (SETTINGS, PRIVACY, RULES, APPS), TEMPLATES)]

    def load(self, *, names: Sequence[str] = (), allow_all: bool = False) -> Config:
        """Never raises for a user's file: what is wrong is in `problems` afterwards."""
        self._faults = []
        settings = self._read(SETTINGS, _settings, "The defaults apply") or Settings()
        profiles, hides_privacy = self._apps()
        privacy = self._privacy(profiles, hides_privacy, allow_all)
        zone = local_zone()
        rules = (
            self._read(RULES, partial(parse_rules, app_id=profiles.app_id, zone=zone), "No rules apply") or ()
        )
        templates = self._templates(profiles)
        self._faults += [
            f'{RULES}: "{rule.name}" names a template that does not exist, "{rule.template}".'
            for rule in rules
            if rule.enabled and rule.template and rule.template not in templates
        ]
        return Config(
            settings=settings,
            privacy=privacy,
            profiles=profiles,
            languages=packaged.languages(),
            secrets=packaged.secrets(),
            signs=packaged.signs(),
            names=tuple(names) or settings.names or login_names(),
            names_guessed=not (names or settings.names),
            weights=packaged.weights(),
            rules=rules,
            templates=tuple(templates.values()),
            zone=zone,
        )

    def set_privacy(self, app: str, mode: Privacy) -> None:
        profiles = self._profiles()
        change = partial(put_mode, app=profiles.app_id(app), mode=mode, app_ids=profiles.app_ids)
        self._files.edit(
            PRIVACY, partial(parse_privacy, app_ids=profiles.app_ids), partial(edited, change=change)
        )

    def set_setting(self, dotted_key: str, value: object) -> None:
        self.set_settings({dotted_key: value})

    def set_settings(self, values: Mapping[str, object]) -> None:
        """All of them or none. A value of None goes back to the default."""

        def change(document: Any) -> None:
            for dotted_key, value in values.items():
                _put(document, dotted_key, value)

        self._files.edit(SETTINGS, _settings, partial(edited, change=change))

    def change_rules(self, changed: Mapping[str, Rule | None]) -> None:
        """By id: a known rule changes where it stands, a new one goes last, and None deletes."""
        build = partial(parse_rules, app_id=self._profiles().app_id, zone=local_zone())

        self._files.edit(RULES, build, lambda text: with_rules(text, parse(text, build), changed))

    def own_templates(self) -> dict[str, str]:
        """The files of the user's templates, by id."""
        return {template_id(PurePath(name).stem): name for name in self._files.names_in(TEMPLATES)}

    def save_template(self, template: Template) -> None:
        own = self.own_templates()
        if template.id not in own and len(own) >= limits.TEMPLATES:
            raise LimitError(
                f"There can be at most {limits.TEMPLATES} templates of your own. Delete one first."
            )
        self._files.edit(
            own.get(template.id, f"{TEMPLATES}/{template.id}.toml"),
            partial(parse_template, template.id, app_id=self._profiles().app_id),
            partial(edited, change=partial(update_table, wanted=template_table(template))),
            start=packaged.template_text(template.id),
        )

    def remove_template(self, template: str) -> None:
        name = self.own_templates().get(template)
        if name is None:
            raise NotFoundError(f'You have no template or copy of your own called "{template}".')
        self._files.set_aside(name)

    def _read(self, name: str, build: Build[_T], otherwise: str) -> _T | None:
        reading = self._files.read(name, build)
        self._note(reading, otherwise)
        return reading.value

    def _note(
        self, reading: FileReading[Any], otherwise: str, last_good: str = "Its last good values apply"
    ) -> None:
        if reading.fault:
            meanwhile = otherwise if reading.value is None else last_good
            self._faults.append(f"{reading.fault} {meanwhile} until it is mended.")

    def _parse_apps(self, document: Mapping[str, Any]) -> Profiles:
        if self._own_apps is None or self._own_apps[0] != document:
            self._own_apps = document, packaged.profiles_with(document)
        return self._own_apps[1]

    def _profiles(self) -> Profiles:
        return self._files.read(APPS, self._parse_apps).value or packaged.profiles()

    def _apps(self) -> tuple[Profiles, bool]:
        """The profiles, and whether the file may make apps private in ways that are not known."""
        reading = self._files.read(APPS, self._parse_apps)
        hides_privacy = (
            bool(reading.fault) and reading.value is None and may_hold_privacy(reading.broken_text)
        )
        self._note(reading, _NOTHING_KEPT if hides_privacy else "Only the built-in apps are known")
        return reading.value or packaged.profiles(), hides_privacy

    def _privacy(self, profiles: Profiles, apps_unknown: bool, allow_all: bool) -> PrivacyPolicy:
        reading = self._files.read(PRIVACY, partial(parse_privacy, app_ids=profiles.app_ids))
        modes = reading.value or {}
        self._note(reading, _NOTHING_KEPT, "Its last good values apply, and nothing is shared,")
        self._faults += [f"{PRIVACY} {doubt}" for doubt in misspelt_apps(modes, profiles.defaults)]
        unreadable = apps_unknown or (bool(reading.fault) and reading.value is None)
        if reading.fault:
            # The edit that broke the file may have been meant to stop sharing.
            modes = {app: strictest((mode, Privacy.LOCAL)) for app, mode in modes.items()}
        return PrivacyPolicy(explicit=modes, profiles=profiles, unreadable=unreadable, allow_all=allow_all)

    def _templates(self, profiles: Profiles) -> dict[str, Template]:
        templates = dict(packaged.templates())
        names = self._files.names_in(TEMPLATES)
        if len(names) > limits.TEMPLATES:
            self._faults.append(f"Only the first {limits.TEMPLATES} files in {TEMPLATES}/ are read.")
        for name in names[: limits.TEMPLATES]:
            build = partial(parse_template, PurePath(name).stem, app_id=profiles.app_id)
            if template := self._read(name, build, "It is not used"):
                templates[template.id] = template
        return templates


def _put(document: MutableMapping[str, Any], dotted_key: str, value: object) -> None:
    *sections, key = dotted_key.split(".")
    known: Any = Settings().model_dump()
    for part in (*sections, key):
        if not isinstance(known, dict) or part not in known:
            hint = did_you_mean(part, known if isinstance(known, dict) else ()) or "."
            raise NotFoundError(f'There is no setting "{dotted_key}"{hint}')
        known = known[part]
    table = document
    try:
        for section in sections:
            table = table.setdefault(section, {})
        if value is None:
            table.pop(key, None)
        else:
            table[key] = list(value) if isinstance(value, tuple) else value
    except ValueError:
        raise BadInputError(f'"{dotted_key}" cannot have this value.') from None
