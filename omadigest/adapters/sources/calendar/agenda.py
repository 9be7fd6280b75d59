"""A calendar as a feed. It is parsed only when it changes, in a child that can be stopped."""

import hashlib
import json
import os
import re
from abc import abstractmethod
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from omadigest.adapters.blocking import off_loop
from omadigest.adapters.child import python_module, run_child
from omadigest.adapters.keyring import get_secret
from omadigest.adapters.sources import web
from omadigest.adapters.sources.calendar.occurrence import CalendarQuery, Expansion, Occurrence
from omadigest.adapters.sources.calendar.revisions import is_outdated
from omadigest.adapters.sources.feed import Feed, FeedReading
from omadigest.adapters.sources.secrets import calendar_address
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.clock import clock_time
from omadigest.core.records.arrival import Report
from omadigest.core.records.base import Instant
from omadigest.core.records.busy import Booking
from omadigest.core.records.finding import Finding, mark_of
from omadigest.core.records.vocabulary import Source
from omadigest.core.settings.sources import CalendarSettings

_CATEGORIES = {"meetings": "meeting", "tasks": "deadline", "all_day": "update"}
# Google stamps every event anew on each download.
_STAMP = re.compile(rb"^DTSTAMP.*$", re.MULTILINE)


@dataclass(frozen=True)
class _Contents:
    version: bytes
    files: tuple[str, ...] = ()
    data: bytes = b""


class Calendar(Feed):
    is_agenda = True
    interval: float

    def __init__(self, name: str, settings: CalendarSettings, zone: tzinfo) -> None:
        super().__init__(name)
        self.others: list[Calendar] = []
        self._settings = settings
        self._zone = zone
        self._expansion: Expansion | None = None
        self._version = b""
        self._expanded_at: Instant = 0

    @abstractmethod
    async def _contents(self, *, in_any_case: bool) -> _Contents | None:
        """None if it is known not to have changed."""

    async def read(self, now: Instant) -> FeedReading:
        try:
            expansion = await self._refresh(now)
            trouble = expansion["trouble"]
        except OmaDigestError as error:
            if self._expansion is None:
                raise
            # Meetings that are already known still come up while the calendar is out of reach.
            expansion, trouble = self._expansion, str(error)
        wanted = {name for name, is_on in self._settings.categories if is_on}
        occurrences = [
            each
            for each in expansion["occurrences"]
            if each["kind"] in wanted and not self._is_outdated(each["series"], expansion)
        ]
        findings = [self._finding(each, now) for each in occurrences if _is_current(each, now)]
        self.bookings = [
            Booking(start=each["start"], end=each["end"])
            for each in occurrences
            if each["kind"] == "meetings" and not (each["is_free"] or each["doubt"])
        ]
        return FeedReading(
            findings=findings, trouble=trouble, remark=expansion["remark"], again_in=self.interval
        )

    def _is_outdated(self, series: str, expansion: Expansion) -> bool:
        own = expansion["revisions"].get(series)
        others = (each._expansion["revisions"].get(series) for each in self.others if each._expansion)
        return own is not None and is_outdated(own, filter(None, others))

    async def _refresh(self, now: Instant) -> Expansion:
        known = self._expansion if 0 <= now - self._expanded_at < limits.DAY else None
        contents = await self._contents(in_any_case=known is None)
        if known and (contents is None or contents.version == self._version):
            return known
        if contents is None:
            raise OmaDigestError("The server answered without a calendar.")
        self._expansion = await self._expand(contents, now)
        self._version, self._expanded_at = contents.version, now
        for other in self.others:
            if (
                other._expansion
                and other._expansion["revisions"].keys() & self._expansion["revisions"].keys()
            ):
                other.stirred.set()
        return self._expansion

    async def _expand(self, contents: _Contents, now: Instant) -> Expansion:
        query = CalendarQuery(
            start=now - limits.MEETING_LENGTH,
            end=now + 2 * limits.DAY,
            zone=str(self._zone),
            emails=list(self._settings.emails),
            files=list(contents.files),
        )
        command = python_module(f"{__package__}.expand")
        feed = json.dumps(query).encode() + b"\n" + contents.data
        try:
            status, output = await run_child(
                command, feed, within=limits.CALENDAR_PARSE, most=16 * limits.MIB
            )
        except TimeoutError:
            raise OmaDigestError(f"Reading it took more than {limits.CALENDAR_PARSE} seconds.") from None
        if status != 0:
            raise OmaDigestError("Reading it failed. It is damaged, or needs too much memory.")
        expansion: Expansion = json.loads(output)
        if not expansion["is_read"]:
            raise OmaDigestError(expansion["trouble"])
        if expansion["is_cut"] and self._expansion:
            read = {each["id"] for each in expansion["occurrences"]}
            expansion["occurrences"] += [
                each
                for each in self._expansion["occurrences"]
                if each["id"] not in read and each["end"] >= query["start"]
            ]
        return expansion

    def _finding(self, occurrence: Occurrence, now: Instant) -> Finding:
        start, end, kind = occurrence["start"], occurrence["end"], occurrence["kind"]
        when = f"Due {clock_time(start, start, self._zone)}" if kind == "tasks" else "All day"
        if kind == "meetings":
            times = [clock_time(time, start, self._zone) for time in dict.fromkeys((start, end))]
            when = " – ".join(times)
        title = occurrence["title"] or "Untitled event"
        if occurrence["doubt"]:
            title, when = f"Time unsure: {title}", f"{when}, unsure. {occurrence['doubt']}"
        # One whose zone is a guess may still be ahead when the guessed time has passed.
        is_timed = kind != "all_day" and now <= start + limits.MEETING_ALERT
        report = Report(
            source=Source.CALENDAR,
            app=Source.CALENDAR,
            title=title,
            body="\n".join(filter(None, (when, occurrence["place"], occurrence["notes"]))),
            category=_CATEGORIES[kind],
            key=mark_of(occurrence["id"]),
            link=occurrence["link"],
            event_at=start if is_timed else None,
        )
        has_begun = kind != "all_day" and occurrence["latest"] + limits.MEETING_ALERT < now
        return Finding(thing=occurrence["id"], level=1, report=None if has_begun else report)


def _is_current(occurrence: Occurrence, now: Instant) -> bool:
    if occurrence["kind"] == "all_day":
        return occurrence["start"] <= now < occurrence["end"]
    since = min(occurrence["start"] - limits.CALENDAR_AHEAD, occurrence["earliest"])
    return since <= now <= occurrence["latest"] + limits.MEETING_LENGTH


class LocalCalendar(Calendar):
    interval = limits.CALENDAR_FILE_POLL

    async def _contents(self, *, in_any_case: bool) -> _Contents:
        try:
            return await off_loop(self._list)
        except OSError as error:
            raise OmaDigestError(f"It cannot be read: {error.strerror}.") from None

    def _list(self) -> _Contents:
        root = Path(os.path.expanduser(self.name))  # noqa: PTH111 (pathlib raises for an unknown user)
        files, size, version = [], 0, hashlib.sha256()
        for file in _files_in(root) if root.is_dir() else [root]:
            facts = file.stat()
            files.append(str(file))
            size += facts.st_size
            version.update(repr((file, facts.st_size, facts.st_ctime_ns)).encode())
        if size > limits.CALENDAR_BYTES:
            raise OmaDigestError(f"It is larger than {limits.CALENDAR_BYTES // limits.MIB} MiB.")
        if not files:
            raise OmaDigestError("The folder has no .ics files.")
        return _Contents(version.digest(), files=tuple(files))


def _files_in(root: Path) -> list[Path]:
    files, seen = [], 0
    for folder, _, names in os.walk(root):
        seen += 1 + len(names)
        if seen > limits.CALENDAR_FILES:
            raise OmaDigestError(f"The folder has more than {limits.CALENDAR_FILES:,} files.")
        files += [Path(folder, name) for name in names if name.lower().endswith(".ics")]
    return sorted(file for file in files if file.is_file())


class Subscription(Calendar):
    interval = limits.CALENDAR_URL_POLL

    def __init__(self, name: str, settings: CalendarSettings, zone: tzinfo) -> None:
        super().__init__(name, settings, zone)
        self._address = ""
        self._tags: dict[bytes, str] = {}

    async def _contents(self, *, in_any_case: bool) -> _Contents | None:
        self._address = self._address or await get_secret(calendar_address(self.name)) or ""
        if not self._address:
            raise OmaDigestError("Its address is not in the keyring. Add the calendar again.")
        tag = "" if in_any_case else self._tags.get(self._version, "")
        answer = await web.get(
            self._address, {"If-None-Match": tag} if tag else {}, most=limits.CALENDAR_BYTES
        )
        if answer.status == 304:
            return None
        if answer.status != 200:
            remedy = " Its address may have changed; add it again." if answer.status < 500 else ""
            raise OmaDigestError(f"The server answered with HTTP {answer.status}.{remedy}")
        version = await off_loop(lambda: hashlib.sha256(_STAMP.sub(b"", answer.body)).digest())
        self._tags = {version: answer.headers.get("etag", "")}
        return _Contents(version, data=answer.body)
