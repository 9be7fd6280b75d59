"""The many spellings of an app's name, a desktop entry and a host."""

import re
import unicodedata

from omadigest.core import limits

NAMELESS = "unknown"

_SEPARATORS = re.compile(r"[^\w.:+]+|_")
_HOST = re.compile(r"(?:https?://)?(?:\*\.?)?([\w.-]{1,253}|\[[0-9a-f:]{2,45}\])(?::[0-9]{1,5})?(?:/\S*)?")
# An application id starts with a top-level domain, and a host ends in one.
_APPLICATION_ID = re.compile(
    r"(?:com|org)(?:\.[\w-]+){2,}|(?:[a-z]{2}|net|dev|app|xyz|page|chat)(?:\.[\w-]+){2,}"
    r"(?<!\.[a-z]{2})(?<!\.(?:com|org|net|dev|app|edu|gov|lan))(?<!\.(?:info|test))(?<!\.(?:local|cloud))"
    r"(?<!\.example)(?<!\.internal)"
)
_LIST_MARK = re.compile(r"[,;|，、；]")
_FILLER = frozenset({"desktop", "app", "application", "client", "linux", "android", "devel", "daemon"})


def slug(name: str) -> str:
    """The form in which names are compared, and the id of an app without a profile."""
    folded = unicodedata.normalize("NFKC", name[: limits.APP_NAME_LENGTH]).casefold()
    return _SEPARATORS.sub("-", folded).strip("-.")[: limits.APP_NAME_LENGTH]


def is_name(name: str) -> bool:
    return any(character.isalnum() for character in name)


def listed(names: str) -> list[str]:
    """The names in "slack, discord", which a person wrote where one was expected."""
    return [name.strip() for name in _LIST_MARK.split(names) if is_name(name)] or [names]


def spellings(name: str) -> list[str]:
    """What a name or desktop entry may be known as: in full first, and as a person would say it last."""
    if name.startswith("/"):
        folders = name.split("/")
        name = folders[2] if folders[1] == "snap" and len(folders) > 2 else folders[-1]
    stem = name.removesuffix(".desktop")
    if _APPLICATION_ID.fullmatch(name):
        parts = name.split(".")
        telling = [part for part in parts[1:] if part.lower() not in _FILLER]
        return [name, stem, ".".join(parts[:3]), *telling[-1:]]
    stem = stem.removeprefix("snap.")
    snap, separator, command = stem.partition("_")
    is_snap = separator and (command.startswith(snap) or snap.startswith(command))
    return list(dict.fromkeys([name, snap if is_snap else stem]))


def host_of(address: str) -> str:
    """The host of a site, however it is written; empty if this is not a site."""
    found = _HOST.fullmatch(address.strip().lower())
    return found[1].strip(".") if found else ""


def covering(host: str) -> list[str]:
    """The host and every domain above it."""
    labels = host.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]
