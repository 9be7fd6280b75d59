"""A meeting can be in two calendars that were added separately, and be moved or cancelled in only one."""

from collections.abc import Iterable

from omadigest.adapters.sources.calendar.occurrence import Revision


def is_outdated(own: Revision, others: Iterable[Revision]) -> bool:
    return any(_is_same_event(own, other) and _overrules(other, own) for other in others)


def _is_same_event(own: Revision, other: Revision) -> bool:
    """Unrelated calendars may both number their UIDs from 1."""
    return other["title"] in ("", own["title"]) or other["start"] == own["start"]


def _overrules(other: Revision, own: Revision) -> bool:
    if other["is_off"]:
        return other["sequence"] >= own["sequence"]
    return other["sequence"] > own["sequence"] and other["start"] != own["start"]
