"""Each event is right, or is named as unreadable or unsure. The day is 2026-07-07, in Berlin."""

from datetime import datetime

import pytest

from omadigest.adapters.sources.calendar.expand import Expander
from omadigest.core import limits
from omadigest.core.clock import iso
from tests.support.sources import calendar

START = datetime.fromisoformat("2026-07-07T00:00Z").timestamp()
NOON = "DTSTART:20260707T120000Z"
DAILY = ("DTSTART:20260701T120000Z", "RRULE:FREQ=DAILY")


def part(name, *lines):
    return "\r\n".join([f"BEGIN:{name}", *lines, f"END:{name}"])


def event(*lines, uid="a", title="Sync"):
    return part("VEVENT", f"UID:{uid}", f"SUMMARY:{title}", *lines)


def zone(name, offset):
    rules = part("STANDARD", "DTSTART:16010101T000000", f"TZOFFSETFROM:{offset}", f"TZOFFSETTO:{offset}")
    return part("VTIMEZONE", f"TZID:{name}", rules)


def read(*files, emails=()):
    """Times are in UTC, and an unsure one has a question mark."""
    expander = Expander({"start": START, "end": START + 22 * 3600, "zone": "Europe/Berlin", "emails": emails})
    for number, data in enumerate(files):
        expander.add(data, f"{number}.ics" if files[1:] else "")
    found = expander.result()
    listed = [
        f"{iso(each['start'])[11:16]}{'?' * bool(each['doubt'])} {each['title']}"
        for each in found["occurrences"]
    ]
    return listed, found["trouble"], found["remark"]


@pytest.mark.parametrize(
    ("name", "utc"),
    [
        ("GMT-0500", "17:00"),
        ("GMT+05:30", "06:30"),
        ("UTC+2", "10:00"),
        ("Etc/GMT+5", "17:00"),
        ('"(UTC-05:00) Eastern Time (US & Canada)"', "16:00"),
        ("(GMT+01.00) Amsterdam, Berlin, Bern, Rome", "10:00"),
        ('"(UTC) Dublin, Edinburgh, Lisbon, London"', "11:00"),
        ("america/new_york", "16:00"),
        ("America/New York", "16:00"),
        ("Eastern Time", "16:00"),
        ("Pacific Daylight Time", "19:00"),
        ("tokyo standard time", "03:00"),
        ("/mozilla.org/20070129_1/America/New_York", "16:00"),
        ("tzone://Microsoft/Utc", "12:00"),
    ],
)
def test_a_zone_is_known_by_its_name(name, utc):
    assert read(calendar(event(f"DTSTART;TZID={name}:20260707T120000"))) == ([f"{utc} Sync"], "", "")


@pytest.mark.parametrize(
    ("name", "guess"),
    [
        ("Customized Time Zone", "10:00"),
        ("EST", "16:00"),
        ("(UTC-04:00) Somewhere", "16:00"),
        ("Europe", "10:00"),
    ],
)
def test_any_other_zone_is_named_and_its_times_are_unsure(name, guess):
    listed, trouble, _ = read(calendar(event(f'DTSTART;TZID="{name}":20260707T120000')))
    assert (listed, f"“{name}”" in trouble) == ([f"{guess}? Sync"], True)


def test_a_broken_definition_or_an_unknown_calendar_zone_is_unsure_too():
    assert read(calendar(zone("Ours", "+9"), event("DTSTART;TZID=Ours:20260707T120000")))[0] == [
        "10:00? Sync"
    ]
    events = event("DTSTART:20260707T120000"), event(NOON, uid="b")
    assert read(calendar("X-WR-TIMEZONE:Ours", *events))[0] == ["10:00? Sync", "12:00 Sync"]


def test_each_file_has_its_own_zones():
    def at_one(uid):
        return event("DTSTART;TZID=Ours:20260707T130000", uid=uid, title=uid)

    files = calendar(zone("Ours", "+0200"), at_one("a")), calendar(at_one("b"), zone("Ours", "-0300"))
    assert read(*files) == (["11:00 a", "16:00 b"], "", "")
    assert read(files[1], calendar(at_one("c")))[0] == ["11:00? c", "16:00 b"]


@pytest.mark.parametrize(
    ("damaged", "named"),
    [
        (event(NOON, part("VALARM", "TRIGGER:")), "Line 8: a bad TRIGGER in a VALARM"),
        (event(NOON, part("VALARM", "DESCRIPTION:One", "and two")), "Line 9: a bad line in a VALARM"),
        (event("BEGIN:VALARM", NOON), "Line 6: END:VALARM is missing"),
        (event(NOON, "DESCRIPTION:One", "End: at five"), "Line 8: a bad line in a VEVENT"),
        (f"X-WR-CALDESC:One\nand two\n{event(NOON)}", "Line 4: a bad line in a VCALENDAR"),
        (f"{part('VTODO', 'DESCRIPTION:One', 'and two')}\n{event(NOON)}", "Line 5: a bad line in a VTODO"),
        (event(NOON).removesuffix("END:VEVENT"), "Line 3: END:VEVENT is missing"),
        (
            event(NOON)
            + event("DTSTART:20150301T120000Z", "DURATION:1H", uid="c").replace("BEGIN", "\nBEGIN"),
            "Line 8: the event of 2015-03-01 has a bad DURATION",
        ),
    ],
)
def test_damage_that_costs_no_event_is_named_and_is_no_error(damaged, named):
    listed, trouble, remark = read(
        calendar(damaged, event("DTSTART:20260707T130000Z", uid="b", title="Good"))
    )
    assert (listed, trouble) == (["12:00 Sync", "13:00 Good"], "")
    assert remark.startswith(named)


@pytest.mark.parametrize(
    ("damaged", "also", "named"),
    [
        (part("VTODO", "DUE:tomorrow"), [], "Line 3: the task has a bad DUE"),
        (event("DTSTART:20260707T250000Z"), [], "Line 3: the event has a bad DTSTART"),
        (event("DTSTART 20260707T120000Z"), [], "Line 3: the event has a bad DTSTART"),
        (event(NOON).removeprefix("BEGIN:VEVENT\r\n"), [], "Line 5: this time is outside any event"),
        (event(NOON, "DURATION:1H"), ["12:00 Sync"], "has a bad DURATION"),
        (event(NOON, "DTEND:20260707T090000Z"), ["12:00 Sync"], "has a bad DTEND"),
        (event(NOON, "DTSTART:20260707T090000Z"), ["12:00? Sync"], "has a bad DTSTART"),
        (event(*DAILY, "EXDATE:tuesday"), ["12:00? Sync"], "has a bad EXDATE"),
        (event(*DAILY, "EXRULE:FREQ=WEEKLY"), ["12:00? Sync"], "has a bad EXRULE"),
        (event(*DAILY, ";BYDAY=MO"), ["12:00? Sync"], "has a bad RRULE"),
        (event(DAILY[0], "RRULE:FREQ=SOMETIMES"), [], "of 2026-07-01 has a bad RRULE"),
        (event(DAILY[0], "RRULE:FREQ=WEEKLYBYDAY=TU"), [], "has a bad RRULE"),
        (event(*DAILY, "X-A:b", "EX DATE:20260707T120000Z"), ["12:00? Sync"], "has a bad time or rule"),
        (event(DAILY[0], "RRULE:FREQ=DAILY;INTERVAL=0"), [], "has a bad RRULE"),
        (event("DTSTART;TZID=Asia/Tokyo:20260707T120000Z"), ["12:00? Sync"], "“Asia/Tokyo”"),
        (
            f"{event(*DAILY)}\n{event('RECURRENCE-ID:x', 'SEQUENCE:1', 'STATUS:CANCELLED')}",
            ["12:00 Sync"],
            "has a bad RECURRENCE-ID",
        ),
    ],
)
def test_damage_to_a_coming_event_is_an_error_that_names_it(damaged, also, named):
    listed, trouble, _ = read(calendar(damaged, event("DTSTART:20260707T130000Z", uid="b", title="Good")))
    assert listed == [*also, "13:00 Good"]
    assert named in trouble
    assert "Sync" not in trouble


def test_an_endless_rule_costs_only_its_own_event(monkeypatch):
    monkeypatch.setattr(limits, "CALENDAR_PARSE", 4)
    endless = event("DTSTART;TZID=Ours:19700101T000000", "RRULE:FREQ=SECONDLY", uid="b")
    good = event("DTSTART;TZID=Ours:20260707T130000")
    told = "Line 3: the event of 1970-01-01 repeats too often to be read."
    assert read(calendar(endless, good, zone("Ours", "+0100"))) == (["12:00 Sync"], told, "")


@pytest.mark.parametrize(
    ("lines", "listed"),
    [
        ((DAILY[0], "RRULE:FREQ=WEEKLY;BYDAY=MO, TU, WE;"), ["12:00 Sync"]),
        ((DAILY[0], "RRULE:freq=daily;until=20260707"), ["12:00 Sync"]),
        (
            ("DTSTART;TZID=America/New_York:20260701T090000", "RRULE:FREQ=DAILY;UNTIL=20260707T090000"),
            ["13:00 Sync"],
        ),
        (("DTSTART;VALUE=DATE:20260630", "RRULE:FREQ=WEEKLY;UNTIL=20260706T220000Z"), ["22:00 Sync"]),
        ((DAILY[0], "RDATE;VALUE=DATE:20260707"), ["12:00 Sync"]),
        ((*DAILY, "EXDATE;VALUE=DATE:20260707"), []),
        (("DTSTART:2026-07-07T12:00:00-04:00",), ["16:00 Sync"]),
    ],
)
def test_loosely_written_times_and_rules_are_read(lines, listed):
    assert read(calendar(event(*lines))) == (listed, "", "")


LATER = "DTSTART:20260707T150000Z"


@pytest.mark.parametrize(
    ("old", "new", "listed"),
    [
        ([event(NOON)], [event(LATER, "SEQUENCE:1", title="Renamed")], ["15:00 Renamed"]),
        ([event(NOON, "SEQUENCE:9")], [event("DTSTART:20260808T150000Z", "SEQUENCE:10")], []),
        (
            [event(NOON, "DTSTAMP:20260701T000000Z")],
            [event(LATER, "DTSTAMP:20260702T000000Z")],
            ["15:00 Sync"],
        ),
        ([event(NOON)], [event(NOON)], ["12:00 Sync"]),
        ([event(NOON)], ["METHOD:CANCEL", event(NOON)], []),
        ([event(NOON)], ["METHOD:CANCEL", part("VEVENT", "UID:a")], []),
        (["METHOD:CANCEL", event(NOON, "SEQUENCE:1")], [event(LATER, "SEQUENCE:2")], ["15:00 Sync"]),
        ([event(*DAILY)], ["METHOD:CANCEL", event("RECURRENCE-ID:20260707T120000Z")], []),
        ([event(*DAILY)], [event("RECURRENCE-ID;VALUE=DATE:20260707", LATER)], ["15:00 Sync"]),
        (
            [event(*DAILY), event("RECURRENCE-ID:20260707T120000Z", LATER)],
            ["METHOD:CANCEL", event(*DAILY, "SEQUENCE:1")],
            [],
        ),
        (
            [event(*DAILY), event("RECURRENCE-ID:20260707T120000Z", LATER)],
            [event("DTSTART:20260701T090000Z", DAILY[1], "SEQUENCE:1")],
            ["09:00 Sync"],
        ),
        ([event(NOON)], ["METHOD:COUNTER", event(LATER, "SEQUENCE:1")], ["12:00 Sync"]),
    ],
)
def test_the_newest_version_wins_across_files_in_any_order(old, new, listed):
    assert (
        read(calendar(*old), calendar(*new))[:2] == read(calendar(*new), calendar(*old))[:2] == (listed, "")
    )


def test_two_files_that_disagree_are_both_unsure():
    listed, trouble, _ = read(calendar(event(NOON)), calendar(event(LATER)))
    assert listed == ["12:00? Sync", "15:00? Sync"]
    assert "1.ics, line 3: the event of 2026-07-07 shares its UID" in trouble


@pytest.mark.parametrize("uid", ["", "1", "x" * 999])
def test_different_events_with_one_uid_are_both_read(uid):
    found = read(calendar(event(NOON, uid=uid), event(LATER, uid=uid, title="Retro")))
    assert found[:2] == (["12:00 Sync", "15:00 Retro"], "")


def attendee(name, answer="ACCEPTED"):
    return f"ATTENDEE;PARTSTAT={answer}:mailto:{name}@acme.example"


def test_the_owner_is_the_attendee_of_nearly_every_meeting():
    alone = event(NOON, "ORGANIZER:mailto:mira@acme.example", attendee("sam", "DECLINED"))
    listed, _, remark = read(calendar(alone))
    assert (listed, "since sam@acme.example declined it" in remark) == ([], True)
    assert read(calendar(alone), emails=["mira@acme.example"]) == (["12:00 Sync"], "", "")

    data = calendar(
        event(NOON, attendee("sam", "DECLINED"), attendee("mira")),
        event(LATER, attendee("sam"), attendee("noor", "DECLINED"), uid="b", title="Retro"),
    )
    assert read(data)[0] == ["15:00 Retro"]


def test_where_the_owner_is_not_clear_the_meeting_stays_and_the_address_is_asked_for():
    apple = "ATTENDEE;EMAIL=sam@acme.example;PARTSTAT=DECLINED:urn:uuid:7"
    data = calendar(event(NOON, apple, attendee("mira")))
    listed, trouble, remark = read(data)
    assert (listed, trouble, "add your mail address" in remark) == (["12:00 Sync"], "", True)
    assert read(data, emails=["sam@acme.example"]) == ([], "", "")
