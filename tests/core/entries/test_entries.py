import pytest

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.records.vocabulary import Mode, Source
from tests.support.world import START, World, cited_by, entries_of


@pytest.fixture
def world():
    return World(Mode.FOCUS)


def states(world):
    return [entry.state for entry in world.state.entries.values()]


def test_a_pending_group_is_open_under_the_id_that_its_entry_will_have(world):
    world.dm("Mira", "can you approve my form?")
    [pending] = world.open
    assert world.broker.open_count(world.now) == 1
    assert [entry["id"] for entry in entries_of(world.plus())] == [pending.id]


def test_open_entries_follow_the_next_digest(world):
    world.dm("Mira", "can you approve my form?")
    first = world.plus()
    world.dm("Bo", "could you send the deck?")
    assert (first["still_open"], world.plus()["still_open"]) == ([], entries_of(first))


@pytest.mark.parametrize("digested", [False, True])
def test_done_can_be_undone(world, digested):
    world.dm("Mira", "can you approve my form?")
    if digested:
        world.plus()
    [entry] = world.broker.done([world.open[0].id], world.now)
    assert (world.open, world.pending) == ([], [])
    world.broker.reopen(entry.id, world.now)
    assert [each.id for each in world.open] == [entry.id]
    with pytest.raises(BadInputError, match="nothing to undo"):
        world.broker.reopen(entry.id, world.now)


def test_a_meeting_closes_when_it_is_over(world):
    world.remind("Design crit", 5)
    world.wait(5 * MINUTE + limits.MEETING_LENGTH)
    assert states(world) == ["over"]


@pytest.mark.parametrize(
    ("first", "then", "state"),
    [
        ("checks failed on acme/api#12", "acme/api#12 is green again, all checks passed", "resolved"),
        ("checks failed on acme/api#12", "all checks passed on acme/api#13", "open"),
        ("checks failed on acme/api#12", "build failed on acme/api#12", "superseded"),
        ("@sam please review acme/api#12", "acme/api#12 was merged", "resolved"),
        ("@sam please review acme/api#12", "all checks passed on acme/api#12", "open"),
        ("@sam can you send the deck?", "never mind, found it", "resolved"),
        ("@sam can you send the deck?", "finished the migration", "open"),
    ],
)
def test_later_evidence_closes_only_what_it_answers(world, first, then, state):
    world.say("backend", "GitHub" if "checks" in first else "Mira", first)
    world.plus()
    world.wait(MINUTE)
    world.say("backend", "GitHub" if "failed" in then else "Mira", then)
    assert states(world) == [state]


def test_a_cancelled_event_closes_its_entry_and_watch():
    world = World()
    world.report(
        "Crit", source=Source.CALENDAR, app="calendar", category="meeting", key="k", event_at=START + HOUR
    )
    assert (world.open, len(world.state.watches)) == ([], 1)
    world.wait(46 * MINUTE)
    world.broker.withdraw_reports(Source.CALENDAR, ["k"], world.now)
    world.wait(HOUR)
    assert (states(world), world.alerts, len(world.state.watches)) == (["resolved"], [], 0)


def test_a_snoozed_failure_comes_back_with_a_follow_up():
    world = World()
    world.notify("notify-send", "backup.service failed")
    [entry] = world.broker.snooze([world.open[0].id], world.now + 3600, world.now)
    world.settle()
    world.restart(after=limits.SNOOZE - 1)
    assert (world.open, world.alerts) == ([], [])
    world.wait(1)
    assert [each.id for each in world.open] == [alert.entry for alert in world.alerts] == [entry.id]


def test_a_snoozed_question_comes_back_without_an_alert(world):
    world.dm("Mira", "can you approve my form?")
    with pytest.raises(BadInputError, match="30 days"):
        world.broker.snooze([world.open[0].id], world.now + limits.LONGEST_SNOOZE + 1, world.now)
    world.broker.snooze([world.open[0].id], world.now + limits.LONGEST_SNOOZE, world.now)
    world.wait(limits.LONGEST_SNOOZE)
    assert (len(world.open), world.alerts) == (1, [])


def test_snoozing_a_reminder_does_not_sleep_through_the_meeting(world):
    world.remind("Design crit", 10)
    world.broker.snooze([world.alerts[0].entry], world.now + 3600, world.now)
    world.wait(HOUR)
    assert [alert.at for alert in world.alerts] == [START, START + 9 * MINUTE]


def test_a_snooze_that_outlasts_the_limit_of_age_still_comes_back(world):
    world.dm("Mira", "can you send me the contract?")
    world.plus()
    world.wait(limits.OPEN_AGE - limits.DAY)
    [entry] = world.open
    world.broker.snooze([entry.id], world.now + 7 * limits.DAY, world.now)
    world.wait(8 * limits.DAY)
    assert [each.id for each in world.open] == [entry.id]


def test_snoozing_uses_no_watch(world):
    for number in range(limits.WATCHES + 1):
        world.dm(f"Person{number}", "can you approve my form?")
    snoozed = world.broker.snooze([entry.id for entry in world.open], world.now + HOUR, world.now)
    assert (len(snoozed), world.open, len(world.state.watches)) == (limits.WATCHES + 1, [], 0)
    world.broker.cancel_watch(snoozed[0].id, world.now)
    assert [entry.id for entry in world.open] == [snoozed[0].id]


def ask_twice(gap, between=None):
    world = World(Mode.FOCUS)
    world.dm("Mira", "can you approve my form?")
    digest = world.state.digests[world.plus()["id"]]
    if between:
        between(world, digest)
    world.wait(gap)
    world.dm("Mira", "and could you sign the lease?")
    world.plus()
    return [len(cited_by(world.state, each)) for each in world.digests]


def read(world, digest):
    world.broker.mark_read(digest, world.now)


def rate(world, digest):
    world.broker.feedback(digest.entry_ids[0], True, world.now)


def lose_evidence(world, digest):
    world.broker._inbox.remove(next(iter(world.state.items.values())))


@pytest.mark.parametrize(
    ("gap", "between", "sizes"),
    [
        (limits.REPLACE_UNREAD - 1, None, [2]),
        (limits.REPLACE_UNREAD, None, [1, 1]),
        (limits.REPLACE_READ - 1, read, [2]),
        (limits.REPLACE_READ, read, [1, 1]),
        (1, rate, [1, 1]),
        (1, lose_evidence, [1, 1]),
    ],
)
def test_a_conversations_digest_replaces_its_last(gap, between, sizes):
    assert ask_twice(gap, between) == sizes


def test_a_digest_with_other_subjects_is_never_replaced(world):
    world.dm("Mira", "can you approve my form?")
    world.dm("Bo", "could you send the deck?")
    world.plus()
    world.dm("Mira", "and could you sign the other one?")
    world.plus()
    assert len(world.digests) == 2


@pytest.mark.parametrize("digests_after", [(), (0,), (0, 1), (1,)])
def test_never_mind_takes_back_only_the_last_question(world, digests_after):
    asked = []
    for number, text in enumerate(
        ("can you approve my form?", "could you send the deck?", "never mind, found it")
    ):
        world.wait(2 * HOUR)
        asked.append(world.dm("Mira", text).id)
        if number in digests_after:
            world.plus()
    assert [ask for entry in world.open for ask in entry.asks] == asked[:1]


def test_done_does_not_swallow_what_was_asked_since(world):
    world.dm("Mira", "can you approve my form?")
    [seen] = world.open
    world.broker.shown([seen])
    world.wait(MINUTE)
    later = world.dm("Mira", "could you send the deck?")
    assert world.broker.done([seen.id], world.now)[0].id == seen.id
    assert [entry.asks for entry in world.open] == [(later.id,)]


def test_an_entry_that_erased_text_closed_opens_again(world):
    world.notify("gitbell", "Your review was requested on acme/api#12")
    world.plus()
    world.dm("Mira", "please review acme/api#12")
    assert states(world) == ["superseded"]
    world.set_privacy("slack", "count")
    assert states(world) == ["open"]


def interview(world, key, hours):
    fields = {"source": Source.CALENDAR, "app": "calendar", "category": "meeting", "key": key}
    world.report("Interview for PAY-3", event_at=START + hours * HOUR, **fields)


@pytest.mark.parametrize("mode", [Mode.OBSERVE, Mode.BATCH])
def test_two_events_of_one_name_are_told_apart(mode):
    world = World(mode)
    interview(world, "a", 2)
    interview(world, "b", 5)
    world.wait(6 * HOUR)
    assert [alert.title[-5:] for alert in world.alerts] == ["11:30", "14:30"]


def test_a_moved_event_leaves_no_stale_entry_or_alert():
    world = World()
    interview(world, "a", 1)
    world.wait(46 * MINUTE)
    interview(world, "a", 1.5)
    assert states(world) == ["superseded"]
    world.wait(HOUR)
    assert [alert.title[-5:] for alert in world.alerts] == ["11:00"]


def test_a_meeting_that_the_app_cancels_does_not_alert(world):
    world.remind("Design review", 45)
    cancelled = ("Calendar Reminders", "Design review", "This event has been cancelled")
    world.notify(*cancelled, desktop_entry="org.kde.kalendarac")
    world.plus()
    world.wait(HOUR)
    assert not world.alerts


def test_what_is_due_heads_the_open_entries_on_its_day(world):
    world.notify("notify-send", "backup.service failed")
    world.report("File the report", category="deadline", event_at=START + 10 * DAY)
    assert [entry.intent for entry in world.open] == ["failure", "deadline"]
    world.wait(10 * DAY - 2 * HOUR)
    assert [entry.intent for entry in world.open] == ["deadline", "failure"]
