"""When one event or task takes place, and what about that could not be read."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, cast

import icalendar

from omadigest.adapters.sources.calendar.parts import TIMING, Line, Part
from omadigest.adapters.sources.calendar.zones import Zone, Zones

_DAY = r"\d{4}-?\d\d-?\d\d"
_MOMENT = re.compile(rf"{_DAY}(T\d\d:?\d\d(?::?\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?")
# A zone's name may hold a colon, and is not always in quotes.
_TIMES = re.compile(rf"(.*?):\s*({_DAY}.*)")
_TZID = re.compile(r';\s*TZID\s*=\s*(?:"([^"]*)"|([^;]*))', re.IGNORECASE)
_MEANT = re.compile(rf"({'|'.join(TIMING)})\b")
_ONCE = ("DTSTART", "DTEND", "DUE", "DURATION", "RECURRENCE-ID")


class Timing:
    """Every time has its zone here, since the libraries take one that they do not know for the local one."""

    def __init__(self, part: Part, zones: Zones) -> None:
        self._part = part
        self._zones = zones
        self._zone = zones.home
        self._is_all_day = part.text("X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE"
        self.unreadable = list(_damaged(part))
        """The names of properties."""
        self.doubted_zone = ""
        self.start: date | None = None
        self.start = self._one("DTSTART")
        self.replaces = self._one("RECURRENCE-ID")
        self._is_onward = any("THISANDFUTURE" in line.text.upper() for line in part.all("RECURRENCE-ID"))
        self.end = self._end("DUE" if part.name == "VTODO" else "DTEND")
        if part.name == "VTODO" and (
            not self.start or not self.end or instant(self.end) < instant(self.start)
        ):
            self.start = self.end or self.replaces
        elif not part.all("DTSTART"):
            self.start = self.replaces
            if self.replaces and part.all("DTEND"):
                self.unreadable.append("DTSTART")
        self._added = self._many("RDATE")
        self._excepted = self._many("EXDATE")
        self._rules = [rule for line in part.all("RRULE") if (rule := self._rule(line))]
        self.unreadable += [line.name for line in part.all("EXRULE") if line.parsed()[1]]
        self.repeats = bool(self._rules or self._added)

    @property
    def is_stray(self) -> bool:
        """An exception to a series, of which it cannot be told which occurrence it replaces."""
        return not self.replaces and "RECURRENCE-ID" in self.unreadable

    def component(self, series: "Timing | None") -> Any:
        """For the library that works out recurrences."""
        component = icalendar.Event()
        times = {"DTSTART": self.start, "DTEND": self.end or self.start, "RECURRENCE-ID": self.slot(series)}
        for name, moment in times.items():
            if moment:
                component[name] = icalendar.vDDDTypes(moment)
        if self.replaces and self._is_onward:
            component["RECURRENCE-ID"].params["RANGE"] = "THISANDFUTURE"
        component["RRULE"] = self._rules
        component["RDATE"] = [icalendar.vDDDLists([each]) for each in self._added]
        component["EXDATE"] = [icalendar.vDDDLists([each]) for each in self._excepted]
        for name in ("RRULE", "RDATE", "EXDATE"):
            if not component[name]:
                del component[name]
        return component

    def slot(self, series: "Timing | None") -> date | None:
        return series.on_day(self.replaces) if series and self.replaces else self.replaces

    def on_day(self, moment: date) -> date:
        """Some writers name an occurrence by its day alone."""
        if isinstance(self.start, datetime) and not isinstance(moment, datetime):
            return datetime.combine(moment, self.start.timetz())
        return moment

    def is_over_by(self, day: date) -> bool:
        """Judged by the digits alone, for an event that cannot be expanded."""
        rules = self._part.all("RRULE")
        if self._is_onward or not all("UNTIL=" in rule.text.upper() for rule in rules):
            return False
        lines = [*rules, *self._part.all(*_ONCE, "RDATE")]
        days = [each for line in lines for each in re.findall(rf"(?<=[:=,])(?=19|2){_DAY}", line.text)]
        return bool(days) and max(each.replace("-", "") for each in days) < f"{day:%Y%m%d}"

    def _one(self, name: str) -> date | None:
        moments = self._many(name)
        if len(set(moments)) > 1:
            self.unreadable.append(name)
        return moments[0] if moments else None

    def _many(self, name: str) -> list[Any]:
        moments = []
        for line in self._part.all(name):
            found = _TIMES.fullmatch(line.text)
            if not found:
                if name in ("DTSTART", "RECURRENCE-ID") or not line.text.endswith(":"):
                    self.unreadable.append(name)
                continue
            tzid = _TZID.search(found[1])
            zone_name = (tzid[1] or tzid[2] or "").strip().replace("\\", "") if tzid else ""
            for text in filter(None, found[2].upper().replace(" ", "").split(",")):
                try:
                    moments.append(self._value(name, text, zone_name))
                except (ValueError, OverflowError):
                    self.unreadable.append(name)
        return moments

    def _value(self, name: str, text: str, zone_name: str) -> date | tuple[date, date]:
        first, _, last = text.partition("/") if name == "RDATE" else (text, "", "")
        moment = self._moment(name, first, zone_name)
        if last.startswith("P"):
            return moment, moment + _duration(last)
        if last:
            return moment, self._moment(name, last, zone_name)
        return self.on_day(moment) if name == "RDATE" else moment

    def _moment(self, name: str, text: str, zone_name: str) -> date:
        written = _MOMENT.fullmatch(text)
        if not written:
            raise ValueError
        if not written[1]:
            return date.fromisoformat(text)
        moment = datetime.fromisoformat(text)
        if self._is_all_day and moment.time() == time():
            return moment.date()
        zone = self._zones.named(zone_name) if zone_name else self._zone
        if not moment.tzinfo:
            moment = moment.replace(tzinfo=zone.rules)
        elif zone_name:
            # It gives both an offset and a zone. If they differ, either may be meant.
            if moment.replace(tzinfo=zone.rules).utcoffset() != moment.utcoffset():
                zone = Zone(zone.rules, zone_name)
            moment = moment.astimezone(zone.rules)
        else:
            # Google writes UTC, and repeats by the clock of the calendar's zone.
            zone = Zone(zone.rules if self._zones.has_home else moment.tzinfo)
            moment = moment.astimezone(zone.rules)
        if name == "DTSTART":
            self._zone = zone
        if name != "DTEND":
            self.doubted_zone = self.doubted_zone or zone.doubted
        return moment

    def _end(self, name: str) -> date | None:
        end = self._one(name)
        if not end and self.start and (length := self._part.text("DURATION")):
            name = "DURATION"
            try:
                end = self.start + _duration(length.upper())
            except (ValueError, OverflowError):
                self.unreadable.append(name)
        if not (end and self.start) or name == "DUE":
            return end
        if not isinstance(self.start, datetime):
            return max(self.start, end.date() if isinstance(end, datetime) else end)
        # The library would swap the two.
        if not isinstance(end, datetime) or instant(end) < instant(self.start):
            self.unreadable.append(name)
            return None
        return end

    def _rule(self, line: Line) -> Any:
        pairs = [pair.partition("=") for pair in "".join(line.parsed()[1].upper().split()).split(";") if pair]
        rule = {key: value for key, _, value in pairs if not key.startswith("X-")}
        if not rule:
            return None
        try:
            if "UNTIL" in rule:
                rule["UNTIL"] = self._until(rule["UNTIL"])
            # The library skips a part that it cannot split.
            is_whole = all(value and "=" not in value for value in rule.values())
            if not is_whole or "FREQ" not in rule or int(rule.get("INTERVAL", 1)) < 1:
                raise ValueError
            return icalendar.vRecur.from_ical(";".join(f"{key}={value}" for key, value in rule.items()))
        except (ValueError, OverflowError):
            self.unreadable.append(line.name)
            return None

    def _until(self, text: str) -> str:
        """In the form of the start. A bare day is included whole."""
        last = datetime.fromisoformat(text if "T" in text else f"{text}T235959")
        if not isinstance(self.start, datetime):
            # Outlook writes the last day's midnight in UTC, which east of London is the day before.
            is_midnight = last.tzinfo and not last.second and last.minute % 15 == 0
            return f"{last + timedelta(hours=13) if is_midnight else last:%Y%m%d}"
        last = min(last.replace(tzinfo=None), datetime.fromisoformat("9000-01-01")).replace(
            tzinfo=last.tzinfo or self.start.tzinfo
        )
        if self.start.tzinfo:
            return f"{last.astimezone(UTC):%Y%m%dT%H%M%SZ}"
        return f"{last.astimezone():%Y%m%dT%H%M%S}"


def instant(moment: date) -> float:
    """For comparing. A day is taken to begin in UTC."""
    return (moment if isinstance(moment, datetime) else datetime.combine(moment, time(), UTC)).timestamp()


def _duration(text: str) -> timedelta:
    return cast(timedelta, icalendar.vDuration.from_ical(text))  # type: ignore[no-untyped-call]


def _damaged(part: Part) -> Iterator[str]:
    """A stray line may be a time that has lost its colon, or the rest of the one before it."""
    before = ""
    for line in part.lines:
        if not line.name and (meant := _MEANT.match(line.text)):
            yield meant[1]
        elif not line.name and before in TIMING and re.fullmatch(r"[A-Z\d,;=+-]+", line.text):
            yield before
        elif not line.name and re.search(r"FREQ=|:\d{8}T\d{6}", line.text):
            yield "time or rule"
        before = line.name
