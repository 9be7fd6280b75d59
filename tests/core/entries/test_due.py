from datetime import UTC, datetime

import pytest

from omadigest.api.encoding import to_data
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.records.vocabulary import Mode
from omadigest.core.views.digests import digest_view
from tests.support.world import START, World, entries_of

FRIDAY = START + 3 * DAY
BY_ELEVEN = "I need the capacity numbers by 11am"
BY_WEDNESDAY = "Can you send me the capacity plan by Wednesday?"


def clock(instant):
    return f"{datetime.fromtimestamp(instant, UTC):%a %H:%M}"


def told_at(world, entry_id):
    views = (to_data(digest_view(world.broker, digest)) for digest in world.digests)
    return [view["at"] for view in views if entry_id in [entry["id"] for entry in entries_of(view)]]


def test_a_deadline_before_the_next_digest_alerts_once_in_time():
    world = World(Mode.BATCH)
    world.dm("Elena", BY_ELEVEN)
    world.wait(40 * MINUTE)
    world.restart()
    world.wait(DAY)
    assert len(world.alerts) == 1
    assert world.alerts[0].at <= START + 30 * MINUTE
    assert "Due 11:00" in world.alerts[0].body


@pytest.mark.parametrize("mode", [Mode.BATCH, Mode.OBSERVE])
def test_a_deadline_that_a_digest_tells_of_in_time_does_not_alert(mode):
    world = World(mode)
    world.dm("Elena", "Could you send me the plan by 4pm? No rush before that")
    world.wait(DAY)
    assert (len(world.open), world.alerts) == (1, [])


def test_a_strangers_mail_cannot_interrupt_with_a_deadline():
    world = World(Mode.BATCH)
    world.notify("Thunderbird", "Pat Doe", "Could you send me the signed form by 11am?")
    world.wait(2 * HOUR)
    assert ([clock(entry.due) for entry in world.open], world.alerts) == (["Tue 11:00"], [])


def test_what_was_done_or_withdrawn_does_not_alert():
    world = World(Mode.BATCH)
    world.dm("Elena", "Can you send me the capacity numbers by noon?")
    world.dm("Ravi", "Can you sign the lease by noon?")
    world.broker.done([world.open[0].id], world.now)
    world.dm(world.open[0].author, "never mind, found it")
    world.wait(DAY)
    assert world.alerts == []


def test_a_request_comes_back_on_its_day():
    world = World(Mode.BATCH, start=FRIDAY)
    world.dm("Elena", BY_WEDNESDAY)
    world.wait(7 * DAY)
    (entry,) = world.open
    assert clock(entry.due) == "Wed 17:00"
    assert told_at(world, entry.id) == ["2026-03-13T13:00:00Z", "2026-03-18T09:00:00Z"]
    assert (len(world.announcements), world.alerts) == (2, [])


def test_with_no_digest_on_its_day_it_alerts_even_after_its_message_aged_out():
    world = World(Mode.BATCH, schedule=())
    world.dm("Elena", "Can you send me the capacity plan by March 25?")
    world.wait(20 * DAY)
    assert [alert.at for alert in world.alerts] == [START + 15 * DAY + 6.5 * HOUR]


def test_a_focus_that_outlasts_a_deadline_is_interrupted():
    world = World(Mode.BATCH)
    world.dm("Elena", "Can you send me the capacity plan by tomorrow at 2pm?")
    world.wait(23 * HOUR)
    world.set_mode(Mode.FOCUS, minutes=8 * 60)
    world.wait(DAY)
    assert [clock(alert.at) for alert in world.alerts] == ["Wed 13:00"]


def test_a_deadline_stays_open_and_out_of_older_until_it_is_past():
    world = World(Mode.BATCH)
    world.dm("Ana", "can you sign the kiln contract?")
    world.report("Tax return due", category="deadline", event_at=START + 6 * DAY)
    world.wait(6 * DAY - 10 * MINUTE)
    sections = [(entry["intent"], entry["section"]) for entry in world.plus()["still_open"]]
    assert sections == [("deadline", "now"), ("request", "older")]


def test_the_sooner_deadline_ranks_first():
    world = World(Mode.BATCH)
    world.dm("Ana", "Can you send me the budget by Thursday?")
    world.dm("Ben", "Can you send me the budget by April 20?")
    world.dm("Cem", "Can you send me the budget by tomorrow?")
    world.dm("Dora", "Can you send me the budget?")
    assert [entry.author for entry in world.open] == ["Cem", "Ana", "Dora", "Ben"]


def test_a_snooze_does_not_sleep_through_a_deadline():
    world = World(Mode.BATCH, start=FRIDAY)
    world.dm("Elena", BY_WEDNESDAY)
    (entry,) = world.broker.snooze([world.open[0].id], FRIDAY + 14 * DAY, world.now)
    assert clock(entry.snoozed_until) == "Wed 16:00"


@pytest.mark.parametrize(("lead", "seconds"), [("1200 min", 20 * HOUR), ("2 days", 2 * DAY)])
def test_a_reminder_with_a_long_lead_time_gets_its_alert(lead, seconds):
    world = World(Mode.BATCH)
    world.notify("Calendar", "Dentist", f"in {lead}")
    world.wait(3 * DAY)
    assert [alert.at for alert in world.alerts] == [START + seconds - 10 * MINUTE]
