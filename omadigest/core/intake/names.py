"""The many spellings of an app's name, a desktop entry and a host."""

import re
import unicodedata

from omadigest.core import limits

NAMELESS = "unknown"

_SEPARATORS = re.compile(r"[^\w.:+]+|_")
_HOST = re.compile(r"(?:https?://)?(?:\*\.)?([\w.-]{1,253}|\[[0-9a-f:]{2,45}\])(?::[0-9]{1,5})?(?:/\S*)?")
_REVERSE_DNS = re.compile(r"(?:com|org|io|im|net|dev|app|de|fr|ch|me|eu|us|ca|md|page|chat)(?:\.[\w-]+){2,}")
_FILLER = frozenset({"desktop", "app", "application", "client", "linux", "android", "devel", "daemon"})


def slug(name: str) -> str:
    """The form in which names are compared, and the id of an app without a profile."""
    folded = unicodedata.normalize("NFKC", name[: limits.APP_NAME_LENGTH]).casefold()
    return _SEPARATORS.sub("-", folded).strip("-.")[: limits.APP_NAME_LENGTH]


def spellings(name: str) -> list[str]:
    """What a name or desktop entry may be known as: in full first, and as a person would say it last."""
    if name.startswith("/"):
        folders = name.split("/")
        name = folders[2] if folders[1] == "snap" and len(folders) > 2 else folders[-1]
    found = [name]
    name = name.removesuffix(".desktop")
    if _REVERSE_DNS.fullmatch(found[0].lower()):
        telling = [part for part in found[0].split(".")[1:] if part.lower() not in _FILLER]
        return [found[0], name, *telling[-1:]]
    snap, separator, command = name.removeprefix("snap.").partition("_")
    if separator and (command.startswith(snap) or snap.startswith(command)):
        return [*found, snap]
    return [*found, name.removeprefix("snap.")]


def host_of(address: str) -> str:
    """The host of a site, however it is written; empty if this is not a site."""
    found = _HOST.fullmatch(address.strip().lower())
    return found[1].strip(".").removeprefix("www.") if found else ""


def covering(host: str) -> list[str]:
    """The host and every domain above it."""
    labels = host.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]
