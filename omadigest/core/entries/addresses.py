"""Web addresses that are made, not quoted. No text of a notification chooses their host."""

import re
from urllib.parse import quote

from omadigest.core.records.item import Origin

_NUMBERED = re.compile(r"(gh|gl):([\w./-]+)([#!])(\d+)")
_NAMED_HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d][\w-]*")


def entity_address(entity: str, origin: Origin, forge: str, *, is_change: bool) -> str:
    """`forge` is the user's GitHub. Other trackers are only known where their own site sent it."""
    kind, _, name = entity.partition(":")
    site = site_address(origin).removesuffix("/")
    if kind == "cve":
        return f"https://www.cve.org/CVERecord?id={quote(name)}"
    if kind == "task" and site and origin.app == "jira":
        return f"{site}/browse/{quote(name)}"
    numbered = _NUMBERED.fullmatch(entity)
    if numbered is None or ".." in numbered[2]:
        return ""
    _, path, sign, number = numbered.groups()
    if kind == "gh":  # GitHub leads from an issue's number to the pull request or discussion that has it.
        home = site if site and origin.app == "github" else forge
        return f"{home}/{path}/{'pull' if is_change else 'issues'}/{number}"
    if site and "gitlab" in (origin.app, origin.site.partition(".")[0]):
        return f"{site}/{path}/-/{'merge_requests' if sign == '!' else 'issues'}/{number}"
    return ""


def site_address(origin: Origin) -> str:
    """A bare name or a number is a local server, whose scheme and port are not known."""
    return f"https://{origin.site}/" if _NAMED_HOST.fullmatch(origin.site) else ""
