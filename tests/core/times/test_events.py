from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.core.records.vocabulary import AppKind
from tests.support.wording import BERLIN, TUESDAY_MORNING, meaning_of


def minutes_ahead(text, now=TUESDAY_MORNING):
    event_at = meaning_of(text, AppKind.CALENDAR, now=now).event_at
    return None if event_at is None else (event_at - now.timestamp()) / 60


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("in 5 min", 5),
        ("in 1200 min", 1200),
        ("in 30 hours", 1800),
        ("in 2 days", 2880),
        ("in 1 week", 10080),
        ("in 1h 30m", 90),
        ("in 1 hour and 5 minutes", 65),
        ("in an hour and a half", 90),
        ("in 1.5 hours", 90),
        ("in half an hour", 30),
        ("starts in ten", 10),
        ("20 minutes left", 20),
        ("started 5 minutes ago", -5),
        ("beginnt in einer Viertelstunde", 15),
        ("hat vor 10 Minuten begonnen", -10),
        ("commence dans 2 h", 120),
        ("dans une demi-heure", 30),
        ("empieza dentro de media hora", 30),
        ("começa daqui a 10 minutos", 10),
        ("１０分後に開始", 10),
        ("あと1時間30分で開始", 90),
        ("半小时后开始", 30),
        ("会议十五分钟后开始", 15),
    ],
)
def test_relative_times(text, minutes):
    assert minutes_ahead(text) == minutes


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("14:30", "14:30"),
        ("2:30 PM", "14:30"),
        ("at 3", "15:00"),
        ("at 10", "10:00"),
        ("at noon", "12:00"),
        ("12:15 p.m.", "12:15"),
        ("by midnight", "23:59"),
        ("tonight at 8", "20:00"),
        ("10:00 – 10:30", "10:00"),
        ("11 – 1pm", "11:00"),
        ("2-3pm", "14:00"),
        ("9:30 – 10:00pm", "21:30"),
        ("11:15 (30 minutes)", "11:15"),
        ("11:15 30 min", "11:15"),
        ("Ana / Sam 1:1 at 16:00", "16:00"),
        ("Room 4.12, 13:00", "13:00"),
        ("in Room 2 at 13:00", "13:00"),
        ("moved from 10:00 to 11:30", "11:30"),
        ("started at 08:55", "08:55"),
        ("08:58", "08:58"),
        ("Tuesday 10 March, 13:00", "13:00"),
        ("Tue Mar 10, 2026 1pm - 2pm", "13:00"),
        ("2026-03-10 13:00-14:00", "13:00"),
        ("2026-03-10T13:00:00Z", "14:00"),
        ("2026-03-10T13:00:00-05:00", "19:00"),
        ("2026-03-10T13:00", "13:00"),
        ("13:00 UTC", "14:00"),
        ("13:00 (GMT-03:30)", "17:30"),
        ("2026-03-10 13:00:00 UTC", "14:00"),
        ("la réunion de 14h est maintenue", "14:00"),
        ("9am PT", "17:00"),
        ("9am PST", "17:00"),
        ("10:30 am ET", "15:30"),
        ("14:00 CET", "14:00"),
        ("3pm UK time", "16:00"),
        ("15:00 EET", "14:00"),
        ("heute um 14.30 Uhr", "14:30"),
        ("um halb drei", "14:30"),
        ("heute Morgen um 10 Uhr", "10:00"),
        ("am Dienstag von 14 bis 15 Uhr", "14:00"),
        ("aujourd'hui à 14h30", "14:30"),
        ("réunion de 14h à 15h", "14:00"),
        ("a las 10 de la mañana", "10:00"),
        ("a las cuatro y media", "16:30"),
        ("hoje às 15h", "15:00"),
        ("本日午後3時半から", "15:30"),
        ("14時5分から", "14:05"),
        ("今天下午三点半", "15:30"),
        ("今晚8点", "20:00"),
    ],
)
def test_clock_times_today(text, clock):
    hour, minute = map(int, clock.split(":"))
    assert minutes_ahead(text) == (hour - 9) * 60 + minute


@pytest.mark.parametrize(
    "text",
    [
        "tomorrow at 8:30",
        "08:30 tomorrow",
        "Wednesday 08:30",
        "11/03 08:30",
        "morgen um 8:30 Uhr",
        "demain à 8h30",
        "mañana a las 8:30",
        "amanhã às 8h30",
        "明日8時30分",
        "3月11日 8:30",
        "明天早上八点半",
    ],
)
def test_tomorrow(text):
    assert minutes_ahead(text) == 23.5 * 60


@pytest.mark.parametrize(
    "text",
    [
        "tomorrow at 14:00",
        "Friday at 14:00",
        "next Tuesday at 14:00",
        "March 17, 14:00",
        "on the 17th at 14:00",
        "2026-04-01T14:00:00Z",
        "2026-13-45T14:00:00Z",
        "am 17.03. um 14 Uhr",
        "jeudi à 14h",
        "el viernes a las 14:00",
        "来週の火曜14時",
        "周五下午两点",
        "takes 30 minutes",
        "look at 3 options",
        "version 2.10",
        "25:61",
    ],
)
def test_no_time_within_a_day(text):
    assert minutes_ahead(text) is None


def test_late_in_the_evening_a_bare_time_is_past_midnight():
    assert minutes_ahead("00:15", TUESDAY_MORNING.replace(hour=23, minute=50)) == 25


def test_just_after_midnight_an_event_may_have_started_yesterday():
    assert minutes_ahead("started at 23:55", TUESDAY_MORNING.replace(hour=0, minute=5)) == -10


@pytest.mark.parametrize(("eve", "hours"), [((2026, 3, 28), 9), ((2026, 10, 24), 11)])
def test_a_night_when_the_clocks_change(eve, hours):
    now = datetime(*eve, 22, 0, tzinfo=BERLIN)
    assert minutes_ahead("tomorrow at 08:00", now) == hours * 60
    assert minutes_ahead("in 10 hours", now) == 600


@pytest.mark.parametrize("name", ["Friday planning", "Go in 60 minutes"])
def test_an_events_name_is_not_its_time(name):
    assert meaning_of("10:30", AppKind.CALENDAR, heading=name).event_at == TUESDAY_MORNING.timestamp() + 5400


def test_only_meetings_and_deadlines_have_a_time():
    assert meaning_of("the build failed at 10:00").event_at is None
    assert meaning_of("the report is due at 10:00").event_at == TUESDAY_MORNING.timestamp() + 3600


@settings(derandomize=True, deadline=None)
@given(start=st.integers(0, 365 * 24 * 4), ahead=st.integers(1, 11 * 60))
def test_a_written_time_reads_back(start, ahead):
    now = TUESDAY_MORNING + timedelta(minutes=15 * start)
    event = now + timedelta(minutes=ahead)
    day = "today" if event.date() == now.date() else "tomorrow"
    for text in (f"{day} at {event:%H:%M}", f"{day} {event:%I:%M %p}", event.isoformat()):
        assert meaning_of(text, AppKind.CALENDAR, now=now).event_at == event.timestamp(), text


@pytest.mark.parametrize(
    ("text", "hour", "due"),
    [
        ("I need the report by end of day", 9, "Tue 17:00"),
        ("I need the report by EOD", 18, "Tue 23:59"),
        ("I need the report by EOD tomorrow", 18, "Wed 17:00"),
        ("I need the report by EOD Friday", 9, None),
        ("the report is due tonight", 9, "Tue 23:59"),
        ("the report is due tonight at 8", 9, "Tue 20:00"),
        ("the meeting is tonight", 9, None),
        ("o prazo acaba hoje à noite", 9, "Tue 23:59"),
        ("下班前必须交", 9, "Tue 17:00"),
    ],
)
def test_a_deadline_at_the_end_of_a_day(text, hour, due):
    event_at = meaning_of(text, now=TUESDAY_MORNING.replace(hour=hour)).event_at
    assert (event_at and f"{datetime.fromtimestamp(event_at, BERLIN):%a %H:%M}") == due


@pytest.mark.parametrize("month", [1, 7])
def test_a_named_zone_follows_summer_time(month):
    now = TUESDAY_MORNING.replace(month=month)
    assert (minutes_ahead("14:00 CET", now), minutes_ahead("9am PT", now)) == (5 * 60, 9 * 60)
