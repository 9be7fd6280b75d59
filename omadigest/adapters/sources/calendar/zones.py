"""What a TZID means in the calendar that uses it."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple, cast
from zoneinfo import ZoneInfo, available_timezones

import icalendar
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from omadigest.adapters.sources.calendar.parts import Part

_OFFSET = r"(?:utc|gmt)? ?([+-])([01]?\d)[:.]?([0-5]\d)?"
# Outlook's own list: "(UTC-05:00) Eastern Time (US & Canada)". The offset is that of winter.
_LABELLED = re.compile(rf"\((?:{_OFFSET}|utc|gmt)\) ?(.*)")
_OBSERVANCE = ("DTSTART", "TZOFFSETFROM", "TZOFFSETTO", "RRULE", "RDATE", "EXDATE")
_SPOKEN = {
    "central european time": "Europe/Berlin",
    "central european summer time": "Europe/Berlin",
    "british summer time": "Europe/London",
    "coordinated universal time": "UTC",
    "tzone://microsoft/utc": "UTC",
    "z": "UTC",
}
# Each has other meanings too, or is written all year for a zone that has summer time.
_ABBREVIATED = {
    **dict.fromkeys(("est", "edt", "et"), "America/New_York"),
    **dict.fromkeys(("cst", "cdt", "ct"), "America/Chicago"),
    **dict.fromkeys(("mst", "mdt", "mt"), "America/Denver"),
    **dict.fromkeys(("pst", "pdt", "pt"), "America/Los_Angeles"),
    "bst": "Europe/London",
    "cest": "Europe/Berlin",
    "ist": "Asia/Kolkata",
}


class Zone(NamedTuple):
    rules: tzinfo | None
    """None is the system's own."""
    doubted: str = ""
    """Its name, if the rules are only a guess."""


class Zones:
    def __init__(self, calendar: Part, local: tzinfo | None) -> None:
        self._defined = {
            part.text("TZID").strip('"'): part for part in calendar.parts if part.name == "VTIMEZONE"
        }
        self._known: dict[str, Zone] = {}
        self.home = Zone(local)
        """Of times that name no zone."""
        self.has_home = bool(name := calendar.text("X-WR-TIMEZONE"))
        if name:
            self.home = self.named(name)

    def named(self, name: str) -> Zone:
        if name not in self._known:
            self._known[name] = self._find(name)
        return self._known[name]

    def _find(self, name: str) -> Zone:
        # A file's copy of a zone such as Europe/Berlin is often partial or out of date.
        if "/" in name and _keys().get(name.lower()) == name:
            return Zone(ZoneInfo(name))
        if name in self._defined and (rules := _as_defined(_definition(self._defined[name]))):
            return Zone(rules)
        rules, is_sure = _by_name(" ".join(name.lower().split()))
        return Zone(rules or self.home.rules, "" if is_sure else name)


def _definition(zone: Part) -> str:
    """Empty if it is damaged."""
    if zone.all(*_OBSERVANCE):
        return ""
    lines = []
    for part in zone.parts:
        if part.all("") or not part.is_closed:
            return ""
        lines += [f"BEGIN:{part.name}", *(line.text for line in part.all(*_OBSERVANCE)), f"END:{part.name}"]
    return "\r\n".join(["BEGIN:VTIMEZONE", "TZID:Defined", *lines, "END:VTIMEZONE"]) if lines else ""


@cache
def _as_defined(definition: str) -> tzinfo | None:
    """The library keeps the first zone of each name for good, so it is never asked for one by name."""
    try:
        rules: tzinfo = cast(icalendar.Timezone, icalendar.Timezone.from_ical(definition)).to_tz(
            lookup_tzid=False
        )
        datetime(2040, 1, 1, tzinfo=rules).utcoffset()
    except Exception:  # Whatever the libraries make of a broken one.
        return None
    return rules


def _by_name(name: str) -> tuple[tzinfo | None, bool]:
    """The zone, and whether that is sure."""
    if name in _ABBREVIATED:
        return ZoneInfo(_ABBREVIATED[name]), False
    if key := _key(name):
        return ZoneInfo(key), True
    if offset := re.fullmatch(_OFFSET, name):
        return timezone(_offset(offset)), True
    if labelled := _LABELLED.fullmatch(name):
        winter = _offset(labelled)
        for place in re.split(r", ?|: | ?[()]", labelled[4]):
            key = _key(place) or _cities().get(place)
            if key and _winter_offset(ZoneInfo(key)) == winter:
                return ZoneInfo(key), True
        return timezone(winter), not labelled[4]
    return None, False


def _key(name: str) -> str | None:
    """Also behind a vendor's prefix, as in "/mozilla.org/20070129_1/Europe/Berlin"."""
    steps = name.replace(" ", "_").split("/")
    endings = ["/".join(steps[start:]) for start in range(max(len(steps) - 1, 1))]
    windows = re.sub(r"( standard| daylight)? time( \(us (&|and) canada\))?$", " standard time", name)
    return next(filter(None, map(_keys().get, (name, *endings, windows))), None)


@cache
def _keys() -> dict[str, str]:
    keys = available_timezones() - {"localtime"}
    windows = {name.lower(): key for name, key in WINDOWS_TO_OLSON.items() if key in keys}
    return windows | {key.lower(): key for key in keys} | _SPOKEN


@cache
def _cities() -> dict[str, str]:
    return {
        name.rpartition("/")[2].replace("_", " "): key for name, key in sorted(_keys().items()) if "/" in name
    }


def _offset(match: re.Match[str]) -> timedelta:
    size = timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0))
    return -size if match[1] == "-" else size


def _winter_offset(zone: tzinfo) -> timedelta:
    year = datetime.now(UTC).year
    return min(datetime(year, month, 1, tzinfo=zone).utcoffset() or timedelta() for month in (1, 7))
