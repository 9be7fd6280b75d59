"""What sources find, through the broker on a virtual clock."""

from dataclasses import replace

import pytest

from omadigest.adapters.sources.github.threads import SubjectState, Thread, finding
from omadigest.adapters.sources.system.condition import condition, healthy
from omadigest.core.broker.feeds import FeedIntake, retire_feeds
from omadigest.core.clock import iso
from omadigest.core.limits import HOUR, MINUTE
from omadigest.core.records.arrival import Report
from omadigest.core.records.finding import Finding, mark_of
from omadigest.core.records.vocabulary import Mode, Source, Urgency
from tests.support.world import START, World, entries_of


class Feed:
    """A new one for the same name is that feed after a restart."""

    def __init__(self, world, source=Source.CALENDAR, name="work"):
        self.world = world
        self.intake = FeedIntake(world.broker, source, name, is_agenda=source is Source.CALENDAR)

    def finds(self, *findings):
        self.intake.take(findings, self.world.now, whole=True)
        self.world.settle()


def meeting(title, start, body="", *, uid="m1", link=""):
    fields = {"title": title, "body": body, "event_at": start, "link": link, "key": mark_of(uid)}
    report = Report(source=Source.CALENDAR, app="calendar", category="meeting", **fields)
    return Finding(thing=uid, level=1, report=report)


def pull_request(at, title="Retry webhooks", reason="review_requested", state=None):
    subject = {"title": title, "url": "https://api.github.com/repos/acme/api/pulls/12"}
    thread = Thread(
        id="7", reason=reason, updated_at=iso(at), subject=subject, repository={"full_name": "acme/api"}
    )
    return finding(thread, state, "https://github.com")


def test_a_pull_request_seen_in_three_apps_is_one_entry_until_it_is_merged():
    world = World()
    github = Feed(world, Source.GITHUB)
    github.finds(pull_request(START))
    world.say("backend", "Mira", "@sam can you review https://github.com/acme/api/pull/12 today?")
    world.notify("Thunderbird", "sam received 1 new message", "[acme/api] Retry webhooks (PR #12) from Mira")

    [entry] = entries_of(world.plus())
    assert (sorted(entry["apps"]), entry["intent"]) == (["GitHub", "Slack", "Thunderbird"], "review")

    world.wait(HOUR)
    github.finds(pull_request(world.now, state=SubjectState(state="closed", merged=True)))
    assert world.open == []


@pytest.mark.parametrize(
    "title", ["50% off: coupon banner, unsubscribe link", "Never mind cancelled jobs", "Lunch bot"]
)
def test_a_title_does_not_overrule_what_the_source_knows(title):
    world = World()
    Feed(world, Source.GITHUB).finds(pull_request(START, title))
    Feed(world).finds(meeting(title, START + HOUR))
    assert [entry.intent for entry in world.open] == ["review"]
    world.wait(HOUR)
    assert [(alert.at - START) // MINUTE for alert in world.alerts] == [50]


@pytest.mark.parametrize("changed_after", [MINUTE, 47 * MINUTE, 52 * MINUTE])
@pytest.mark.parametrize("minutes", [60, 120])
def test_a_meeting_changed_after_a_digest_alerts_once_for_each_time_it_had_then(changed_after, minutes):
    world = World()
    feed = Feed(world)
    feed.finds(meeting("Planning", START + HOUR))
    world.plus()
    world.wait(changed_after)
    feed.finds(meeting("Planning", START + minutes * MINUTE, "Now in room 4"))
    assert [item.body for item in world.state.items.values()] == ["Now in room 4"]
    assert all(entry.event_at == START + minutes * MINUTE for entry in world.open)
    world.wait(3 * HOUR)
    due = {minutes - 10} | ({50} if changed_after > 50 * MINUTE else set())
    assert [(alert.at - START) // MINUTE for alert in world.alerts] == sorted(due)


def test_a_meeting_brings_its_subjects_history_forward():
    world = World()
    world.say("backend", "Mira", "@sam the canary for acme/api#12 failed with a timeout")
    world.plus()
    world.wait(2 * HOUR)
    Feed(world).finds(meeting("Rollout decision", world.now + HOUR, "Go or no go for acme/api#12"))
    world.wait(46 * MINUTE)

    prep = world.digests[-1]
    entries = {section.title: world.state.entries.among(section.entries) for section in prep.sections}
    assert prep.template == "event-prep"
    assert "Rollout decision" in entries["Before it starts"][0].headline
    assert "canary" in " ".join(
        f"{each.headline} {each.detail}" for part in entries.values() for each in part
    )


@pytest.mark.parametrize("minutes_before", [30, 15, 10, 9, 5, 1])
def test_the_calendar_and_the_apps_reminder_alert_once_between_them(minutes_before):
    world = World(Mode.FOCUS)
    Feed(world).finds(meeting("Design review", START + HOUR))
    world.wait(HOUR - minutes_before * MINUTE)
    world.remind("Design review", minutes_before)
    world.wait(2 * HOUR)
    assert len(world.alerts) == 1


def test_a_reminder_that_the_user_saw_is_not_repeated():
    world = World()
    Feed(world).finds(meeting("Design review", START + HOUR))
    world.wait(48 * MINUTE)
    world.remind("Design review", 12)
    world.wait(HOUR)
    assert world.alerts == []


@pytest.mark.parametrize("was_digested", [False, True])
def test_a_moved_meeting_alerts_at_its_new_time_and_a_cancelled_one_never(was_digested):
    world = World()
    calendar = Feed(world)
    calendar.finds(meeting("Moved", START + HOUR), meeting("Dropped", START + 2 * HOUR, uid="m2"))
    if was_digested:
        world.plus()
    world.restart(after=MINUTE)
    Feed(world).finds(meeting("Moved", START + 3 * HOUR))
    assert [watch.wake_at for watch in world.state.watches.values()] == [START + 165 * MINUTE]
    world.wait(4 * HOUR)
    assert [((alert.at - START) // MINUTE, "Moved" in alert.title) for alert in world.alerts] == [(170, True)]


def test_meetings_in_one_video_room_or_of_one_name_each_alert():
    world, room = World(), "https://acme.zoom.us/my/mira"
    titles = ["Planning", "Interview", "Interview"]
    Feed(world).finds(
        *(meeting(t, START + (n + 1) * HOUR, uid=str(n), link=room) for n, t in enumerate(titles))
    )
    world.wait(4 * HOUR)
    assert [(alert.at - START) // MINUTE for alert in world.alerts] == [50, 110, 170]


def test_an_event_stays_while_any_calendar_has_it():
    world, shared = World(), meeting("All hands", START + HOUR)
    work, team = Feed(world), Feed(world, name="team")
    work.finds(shared)
    team.finds(shared)
    work.finds()
    assert len(world.state.items) == 1
    retire_feeds(world.broker, Source.CALENDAR, but=(), now=world.now)
    world.wait(2 * HOUR)
    assert (len(world.state.items), world.alerts) == (0, [])


def test_the_first_poll_causes_no_alert_but_a_later_one_does():
    world = World()
    system = Feed(world, Source.SYSTEM)
    disk = condition("disk", 2, "Disk almost full on /", category="attention", urgency=Urgency.CRITICAL)
    battery = condition(
        "battery", 4, "Battery critically low", category="attention", urgency=Urgency.CRITICAL
    )
    system.finds(disk)
    world.wait(HOUR)
    assert world.alerts == []

    system.finds(disk, battery)
    assert ["Battery" in alert.title for alert in world.alerts] == [True]
    assert len(world.open) == 2
    system.finds(disk, healthy("battery", "Battery is no longer low"))
    assert ["Disk" in entry.headline for entry in world.open] == [True]


def test_what_was_forgotten_does_not_come_back():
    world, event = World(), meeting("Salary talk", START + HOUR)
    Feed(world).finds(event)
    Feed(world, Source.GITHUB).finds(pull_request(START - 60))
    world.broker.forget_all(world.now)
    world.settle()
    world.restart(after=MINUTE)

    github = Feed(world, Source.GITHUB)
    Feed(world).finds(replace(event, report=replace(event.report, body="Room 2")))
    github.finds(pull_request(START - 60))
    assert len(world.state.items) == 0
    assert "Salary" not in world.everything_stored()
    github.finds(pull_request(world.now))
    assert len(world.state.items) == 1


def test_a_counted_source_is_counted_once():
    world = World()
    world.set_privacy("calendar", "count")
    for _ in range(2):
        Feed(world).finds(meeting("Salary talk", START + HOUR))
        world.restart(after=MINUTE)
    assert len(world.state.items) == 1
    assert "Salary" not in world.everything_stored()
