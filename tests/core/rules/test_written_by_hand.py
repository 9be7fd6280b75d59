"""Days, hours, ends and lists, as people write them in rules.toml and settings.toml."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from omadigest.adapters.config.rules import with_rules
from omadigest.adapters.config.toml import BrokenTextError, parse
from omadigest.core.documents import validated
from omadigest.core.records.rule import Match, Period
from omadigest.core.rules.document import parse_rules
from omadigest.core.settings.general import Settings

ZONE = ZoneInfo("Asia/Tokyo")
HEAD = '[[rule]]\naction = "ignore"\napps = ["slack"]\n'
BUILD = partial(parse_rules, app_id=str, zone=ZONE)


def rule(line):
    return parse(HEAD + line, BUILD)[0]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2030-01-06", "08:00"),
        ('"2030-01-06"', "08:00"),
        ("2030-01-06T18:00:00", "18:00"),
        ('"2030-01-06 18:00"', "18:00"),
        ("2030-01-06T08:00:00Z", "17:00"),
    ],
)
def test_an_end_without_a_zone_is_local(written, meant):
    assert rule(f"until = {written}").until == datetime.fromisoformat(f"2030-01-06T{meant}+09:00").timestamp()


@pytest.mark.parametrize(
    ("written", "days"),
    [
        ('["Monday", "thurs"]', "mon thu"),
        ('"weekdays"', "mon tue wed thu fri"),
        ('["Fri-Mon"]', "mon fri sat sun"),
        ('"wed, weekend"', "wed sat sun"),
    ],
)
def test_days_go_by_their_usual_names(written, days):
    assert rule(f"when = {{ days = {written} }}").when == Period(days=tuple(days.split()))


@pytest.mark.parametrize(
    ("written", "hours"),
    [
        ("9am-5pm", "09:00-17:00"),
        ("9-5 PM", "09:00-17:00"),
        ("12pm to 12am", "12:00-00:00"),
        ("9.00 — 17.30", "09:00-17:30"),
        ("22-7", "22:00-07:00"),
        ("12:00-10:00", "12:00-10:00"),
        ("09:00-05:00", "09:00-05:00"),
    ],
)
def test_hours_go_by_either_clock(written, hours):
    assert rule(f'when = {{ hours = "{written}" }}').when.hours == hours


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("until = 2030", "write a date like"),
        ('until = "06/01/2030"', "write a date like"),
        ("until = 2030-01-06 18:00", "needs its seconds"),
        ('when = { hours = "9-5" }', "by day or by night"),
        ('when = { hours = "1-5pm" }', "by day or by night"),
        ('when = { days = ["month"] }', '"month" is not one of'),
        ("places = [#random]", "needs quotes"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(line, cause):
    with pytest.raises(BrokenTextError, match=cause) as caught:
        rule(line)
    assert caught.value.line == 4


def test_a_list_needs_no_brackets_and_survives_an_edit():
    text = HEAD + 'terms = "yes, please"\nuntil = 2030-01-06\n[rule.unless]\npeople = "Elena, Mira"\n'
    [read] = parse(text, BUILD)
    assert (read.match.terms, read.unless) == (("yes, please",), (Match(people=("Elena", "Mira")),))
    assert parse(with_rules(text, [read], {read.id: read}), BUILD) == (read,)


@pytest.mark.parametrize("written", ['"9-12"', '["9-12"]', '{ hours = "9-12", mode = "Batch" }'])
def test_quiet_hours_need_no_table(written):
    [hours] = parse(f"[quiet.auto]\nhours = {written}", partial(validated, Settings)).quiet.auto.hours
    assert (hours.mode, hours.period) == ("batch", Period(hours="9-12"))
