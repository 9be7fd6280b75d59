from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from omadigest.adapters.sources.calendar import agenda, feeds
from omadigest.adapters.sources.calendar.agenda import LocalCalendar, Subscription
from omadigest.adapters.sources.calendar.expand import Expander
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.clock import iso
from omadigest.core.settings.sources import CalendarSettings
from tests.support.sources import Follower, calendar, event
from tests.support.web import Site, serving

EXPORTS = Path(__file__).parent / "calendars"
ZONE = ZoneInfo("Europe/Berlin")
HOUR = limits.HOUR
NOW = datetime.fromisoformat("2026-03-10T07:00Z").timestamp()


def expanded(data, day="2026-03-10", **query):
    start = datetime.fromisoformat(f"{day}T00:00Z").timestamp()
    expander = Expander(
        {"start": start, "end": start + 22 * HOUR, "zone": "Europe/Berlin", "emails": []} | query
    )
    expander.add(data)
    return expander.result()


def listed(name, day, **query):
    found = expanded((EXPORTS / name).read_bytes(), day, **query)
    assert found["trouble"] == ""
    return [f"{iso(each['start'])[11:16]} {each['title']}" for each in found["occurrences"]]


def follow(path, **settings):
    return Follower(LocalCalendar(str(path), CalendarSettings(**settings), ZONE))


@pytest.mark.parametrize(
    ("name", "day", "expected"),
    [
        ("google.ics", "2026-03-06", ["14:30 Standup"]),
        ("google.ics", "2026-03-10", ["23:00 Offsite", "13:30 Standup"]),
        ("google.ics", "2026-03-11", []),
        ("google.ics", "2026-03-12", ["15:00 Standup (moved)"]),
        ("google.ics", "2026-03-13", []),
        ("outlook.ics", "2026-03-10", ["09:00 Budget review", "16:00 Seattle sync"]),
        ("outlook.ics", "2026-03-31", ["08:00 Budget review"]),
        ("outlook.ics", "2026-07-07", []),
        ("nextcloud.ics", "2026-03-10", ["13:00 Jour fixe, Büro", "16:00 Floating", "17:00 File the report"]),
    ],
)
def test_exports_expand_to_the_right_utc_times(name, day, expected):
    assert listed(name, day) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_keeps_its_letters(encoding):
    data = calendar(event("a", "Café Müller", NOW)).decode().encode(encoding)
    assert [each["title"] for each in expanded(data)["occurrences"]] == ["Café Müller"]


def test_joining_instructions_become_a_link():
    google, outlook, nextcloud = (
        next(each for each in expanded(path.read_bytes())["occurrences"] if each["kind"] == "meetings")
        for path in (EXPORTS / "google.ics", EXPORTS / "outlook.ics", EXPORTS / "nextcloud.ics")
    )
    assert google["notes"].startswith("Agenda\nShip the retry fix & celebrate\n")
    assert google["notes"].endswith("\nhttps://github.com/acme/api/pull/12")
    assert google["link"] == "https://meet.google.com/abc-defg-hij"
    assert outlook["notes"] == "Numbers for Q1"
    assert outlook["link"] == "https://teams.microsoft.com/l/meetup-join/19%3ameeting_abc/0"
    assert (nextcloud["place"], nextcloud["link"]) == ("", "https://cloud.acme.example/call/k3x9")


def test_only_what_the_user_declined_is_left_out():
    data = calendar(event("a", "Pitch", NOW, "ATTENDEE;PARTSTAT=DECLINED:MAILTO:Sam@acme.example"))
    assert len(expanded(data, emails=["mira@acme.example"])["occurrences"]) == 1
    assert expanded(data, emails=["sam@acme.example"])["occurrences"] == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n\n" + data.replace(b"\r\n", b"\n\n"),
        lambda data: data.replace(b"\xc3\xbc", b"\xc3\r\n \xbc"),
        lambda data: data + data,
        lambda data: data.replace(b"\r\n", b"  \r"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    data = calendar(event("a", "Büro", NOW))
    assert [each["title"] for each in expanded(saved(data))["occurrences"]] == ["Büro"]


@pytest.mark.parametrize(
    "broken",
    [
        event("b", "Bad rule", NOW, "RRULE:FREQ=DAILY;BYEASTERN=1"),
        "BEGIN:VEVENT\r\nUID:b\r\nDTSTART:tomorrow\r\nEND:VEVENT",
        "BEGIN:VEVENT\r\nUID:b\r\nEND:VEVENT",
    ],
)
def test_one_broken_event_hides_no_other(broken):
    found = expanded(calendar(broken, event("a", "Good", NOW)))
    assert [each["title"] for each in found["occurrences"]] == ["Good"]
    assert found["trouble"].startswith("Line 3: the event ")


async def test_events_are_reported_once_as_they_come_near(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/a.ics").write_bytes(calendar(event("a", "Soon", NOW + HOUR)))
    (tmp_path / "b.ICS").write_bytes(
        calendar(event("b", "Late", NOW + 13 * HOUR), event("c", "Past", NOW - HOUR / 2))
    )
    (tmp_path / "c.ics").write_text("rubbish")
    folder = follow(tmp_path)

    [soon] = await folder.news(NOW)
    assert (soon.title, soon.body, soon.event_at) == ("Soon", "09:00 – 09:30", NOW + HOUR)
    assert folder.reading.trouble == "c.ics is not an iCalendar file: it has no BEGIN:VCALENDAR."
    assert await folder.titles(NOW + 60) == []
    assert await folder.titles(NOW + HOUR) == ["Late"]


async def test_an_all_day_event_has_no_time_to_alert_at():
    reports = await follow(EXPORTS / "google.ics", categories={"all_day": True, "meetings": False}).news(NOW)
    assert [(report.title, report.event_at) for report in reports] == [("Offsite", None)]


@pytest.mark.parametrize(
    ("data", "told"),
    [(None, "No such file"), (b"<html>Sign in</html>", "not an iCalendar file: it is a web page")],
    ids=["missing", "page"],
)
async def test_a_bad_file_is_an_error(tmp_path, data, told):
    if data:
        (tmp_path / "a.ics").write_bytes(data)
    with pytest.raises(OmaDigestError, match=told):
        await follow(tmp_path / "a.ics").news(NOW)


async def test_a_calendar_that_takes_too_long_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CALENDAR_PARSE", 1)
    (tmp_path / "a.ics").write_bytes(calendar(event("a", "Endless", 0, "RRULE:FREQ=SECONDLY")))
    with pytest.raises(OmaDigestError, match="took more than"):
        await follow(tmp_path / "a.ics").news(NOW)


async def test_a_file_that_breaks_off_is_named_and_withdraws_nothing(tmp_path):
    file, second = tmp_path / "a.ics", event("b", "Second", NOW + 2 * HOUR)
    file.write_bytes(calendar(second))
    work = follow(file)
    assert await work.titles(NOW) == ["Second"]
    file.write_bytes(calendar(event("a", "First", NOW + HOUR), second)[:-50])
    assert await work.titles(NOW) == ["First"]
    assert [each.report.title for each in work.reading.findings] == ["First", "Second"]
    assert work.reading.trouble == "Line 9: the calendar breaks off after this line."


async def test_a_meeting_in_an_unknown_zone_says_so_also_when_the_guessed_time_has_passed(tmp_path):
    def at(uid, clock):
        return f"BEGIN:VEVENT\nUID:{uid}\nSUMMARY:Sync\nDTSTART;TZID=Head office:20260310T{clock}\nEND:VEVENT"

    (tmp_path / "a.ics").write_bytes(calendar(at("a", "050000"), at("b", "120000")))
    passed, coming = await follow(tmp_path / "a.ics").news(NOW)
    assert passed.title == coming.title == "Time unsure: Sync"
    assert passed.body == "05:00, unsure. Its zone is given as “Head office”."
    assert (passed.event_at, coming.event_at) == (None, NOW + 4 * HOUR)


async def test_a_newer_version_in_a_calendar_that_was_added_separately_wins(tmp_path):
    old, new = tmp_path / "old.ics", tmp_path / "new.ics"
    old.write_bytes(calendar(*(event(uid, uid, NOW + HOUR) for uid in ("Moved", "Off", "1"))))
    new.write_bytes(
        calendar(
            event("Moved", "Moved", NOW + 9 * limits.DAY, "SEQUENCE:1"),
            event("Off", "Off", NOW + HOUR, "SEQUENCE:1", "STATUS:CANCELLED"),
            event("1", "Unrelated", NOW + 2 * HOUR, "SEQUENCE:3"),
        )
    )
    first, second = feeds(CalendarSettings(paths=[str(old), str(new)]), ZONE)
    await first.read(NOW)
    await second.read(NOW)
    assert first.stirred.is_set()
    assert await Follower(first).titles(NOW) == ["1"]


async def test_a_subscription_outlasts_its_server_and_keeps_its_address_secret(monkeypatch, caplog):
    caplog.set_level("INFO")
    data = calendar(event("a", "Soon", NOW + HOUR), event("b", "Late", NOW + 13 * HOUR))
    with serving(Site()) as site:

        async def get_secret(name):
            return {"calendar:work": f"{site.url}/private-s3cret.ics"}[name]

        monkeypatch.setattr(agenda, "get_secret", get_secret)
        site.answer = lambda request: (
            (304, {}, b"") if request.headers["If-None-Match"] else (200, {"ETag": '"1"'}, data)
        )
        work = Follower(Subscription("work", CalendarSettings(), ZONE))
        assert await work.titles(NOW) == ["Soon"]
        assert await work.titles(NOW + 600) == []
        assert (site.requests[-1].headers["If-None-Match"], work.reading.trouble) == ('"1"', "")

        site.answer = lambda _: (503, {}, b"")
        assert await work.titles(NOW + HOUR) == ["Late"]
    assert "HTTP 503" in work.reading.trouble
    assert "s3cret" not in work.reading.trouble + caplog.text
