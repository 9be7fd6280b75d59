"""The data that ships with the package, each part parsed once."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from omadigest.adapters.paths import DATA
from omadigest.core.intake.profiles import Profiles
from omadigest.core.intake.secrets.wording import Wording
from omadigest.core.intake.signs import Signs
from omadigest.core.records.template import Template
from omadigest.core.rules.phrases.vocabulary import Vocabulary
from omadigest.core.templates.document import parse_template
from omadigest.core.text.languages import Languages
from omadigest.core.text.weights import Weights


def documents(pattern: str) -> dict[str, Mapping[str, Any]]:
    """By the file's name without its ending."""
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(DATA.glob(pattern))}


def document(name: str) -> Mapping[str, Any]:
    return documents(f"{name}.toml")[name]


def profiles_with(user_document: Mapping[str, Any]) -> Profiles:
    return Profiles.parse([*documents("apps*.toml").values(), user_document])


@cache
def profiles() -> Profiles:
    return Profiles.parse(list(documents("apps*.toml").values()))


@cache
def languages() -> Languages:
    return Languages.parse(list(documents("languages/*.toml").values()))


@cache
def secrets() -> Wording:
    return Wording(document("secrets"))


@cache
def signs() -> Signs:
    return Signs(document("live"))


@cache
def weights() -> Weights:
    return Weights((DATA / "reader.bin").read_bytes())


@cache
def templates() -> dict[str, Template]:
    return {name: parse_template(name, file, str) for name, file in documents("templates/*.toml").items()}


def template_text(template: str) -> str:
    """Empty if no such template is packaged."""
    return (DATA / "templates" / f"{template}.toml").read_text("utf-8") if template in templates() else ""


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary.parse(document("phrases"), document("grammar"))


def model_presets() -> list[dict[str, Any]]:
    return list(document("model-presets")["preset"])
