import pytest

from omadigest.core import limits
from omadigest.core.effects import PassThrough
from omadigest.core.limits import HOUR, MINUTE
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Intent, Mode, Source, Urgency
from tests.support.world import START, World

GMAIL = '<a href="https://mail.google.com/">mail.google.com</a>\n\n'


def battery(world, number=0):
    return world.notify("batsignal", f"Battery {number} critically low", urgency=2)


def calendar_event(world, title, at):
    return world.report(
        title, source=Source.CALENDAR, app="calendar", category="meeting", key=title, event_at=at
    )


def test_what_cannot_wait_alerts_at_once_and_once_and_stays_open():
    world = World(Mode.FOCUS)
    item = battery(world)
    for _ in range(3):
        world.wait(MINUTE)
        battery(world)
        world.restart()
    assert [(alert.at, alert.sources) for alert in world.alerts] == [(START, (item.id,))]
    assert (world.pending, [entry.id for entry in world.open]) == ([], [world.alerts[0].entry])


@pytest.mark.parametrize(
    ("app", "summary", "body"),
    [
        ("Slack", "[acme] from Mira", "the offsite photos are up"),
        ("Google Chrome", "IT Desk", GMAIL + "Mandatory meeting in 5 minutes"),
        ("Google Chrome", "Flash sale", "shop.example.com\n\nLast chance, ends in 5 minutes"),
        ("wezterm", "Build failed", ""),
    ],
)
def test_critical_urgency_without_authority_earns_nothing(app, summary, body):
    world = World(Mode.FOCUS)
    world.notify(app, summary, body, urgency=2)
    world.wait(HOUR)
    assert not world.alerts


def test_an_mcp_post_cannot_alert_but_a_push_can():
    world = World()
    world.report("Deploy failed", source=Source.MCP, app="agent", urgency=Urgency.CRITICAL)
    world.report("Old failure", urgency=Urgency.CRITICAL, catch_up=True)
    pushed = world.report("Release failed", urgency=Urgency.CRITICAL)
    assert [alert.sources for alert in world.alerts] == [(pushed.id,)]


@pytest.mark.parametrize(("mode", "desktop"), [(Mode.OBSERVE, {}), (Mode.FOCUS, {"critical_shows": True})])
def test_a_popup_that_the_user_saw_is_not_repeated(mode, desktop):
    world = World(mode)
    world.desktop(**desktop)
    battery(world)
    world.wait(HOUR)
    assert not world.alerts


def test_a_notify_rule_alerts_in_observe():
    world = World(
        rules=[Rule(id="r", name="CI", action=RuleAction.NOTIFY, match=Match(intents=(Intent.FAILURE,)))]
    )
    world.say("ci", "GitHub", "checks failed on acme/api#12")
    assert len(world.alerts) == 1


@pytest.mark.parametrize("delivers", [False, None])
def test_a_failed_or_unknown_alert_is_not_retried_and_its_items_stay_pending(delivers):
    world = World(Mode.BATCH)
    world.delivers = delivers
    item = battery(world)
    world.restart()
    assert world.pending == [item.id]
    world.wait(4 * HOUR)
    assert (len(world.alerts), world.pending, len(world.digests)) == (1, [], 1)


def test_with_no_server_nothing_is_used_up():
    world = World(Mode.FOCUS)
    world.desktop(has_server=False)
    battery(world)
    world.wait(MINUTE)
    assert not world.state.alerts
    world.desktop(has_server=True)
    assert len(world.alerts) == 1


def test_six_alerts_in_ten_minutes_then_one_that_counts_the_rest():
    world = World(Mode.FOCUS)
    for number in range(limits.ALERTS + 3):
        world.report("Disk dying", app=f"host{number}", urgency=Urgency.CRITICAL)
    world.wait(MINUTE)
    assert [alert.title for alert in world.alerts[limits.ALERTS :]] == ["3 more things need you"]
    assert len(world.pending) == 3

    late = battery(world, 99)
    world.run_until(START + limits.ALERT_WINDOW - 1)
    assert len(world.alerts) == limits.ALERTS + 1
    world.wait(1)
    assert world.alerts[-1].sources == (late.id,)


@pytest.mark.parametrize(("locked", "private"), [(True, False), (False, True)])
def test_alerts_and_announcements_can_be_content_free(locked, private):
    world = World(Mode.BATCH, private_alerts=private)
    world.desktop(locked=locked)
    battery(world)
    world.dm("Mira", "can you approve my form?")
    world.wait(4 * HOUR)
    shown = [(each.title, each.body) for each in (*world.alerts, *world.announcements)]
    needed = "2 things need you" if locked else "1 thing needs you, and 1 from before"
    assert shown == [("Something needs you", ""), (f"Scheduled digest: {needed}", "")]


@pytest.mark.parametrize(("minutes", "alert_after"), [(10, 0), (12, 2), (90, 80)])
def test_a_known_meeting_alerts_ten_minutes_before_in_a_quiet_mode(minutes, alert_after):
    world = World(Mode.FOCUS)
    world.remind("Design crit", minutes)
    world.restart()
    world.wait(3 * HOUR)
    assert [alert.at for alert in world.alerts] == [START + alert_after * MINUTE]


def test_a_meeting_alerts_although_a_digest_had_it_unless_it_was_marked_done():
    world = World(Mode.BATCH)
    world.remind("Design crit", 30)
    world.remind("Budget talk", 50)
    world.plus()
    world.broker.done([next(entry.id for entry in world.open if "Budget" in entry.headline)], world.now)
    world.wait(HOUR)
    assert [alert.title for alert in world.alerts] == ["Design crit at 10:00"]


def test_a_meeting_slept_through_does_not_alert():
    world = World(Mode.FOCUS)
    world.remind("Design crit", 30)
    world.jump(HOUR)
    assert not world.alerts


@pytest.mark.parametrize(
    ("mode", "before", "alerts"), [(Mode.FOCUS, 5, 1), (Mode.FOCUS, 15, 1), (Mode.OBSERVE, 15, 0)]
)
def test_the_calendars_item_and_the_apps_reminder_interrupt_once_between_them(mode, before, alerts):
    world = World(mode)
    calendar_event(world, "Design crit", START + HOUR)
    world.wait(HOUR - before * MINUTE)
    world.remind("Design crit", before)
    world.wait(HOUR)
    assert len(world.alerts) == alerts


def test_two_meetings_at_one_time_both_alert():
    world = World(Mode.FOCUS)
    world.remind("Design crit", 5)
    world.remind("Budget talk", 5)
    assert len(world.alerts) == 2


def test_a_login_code_passes_through_and_is_not_stored():
    world = World(Mode.FOCUS)
    world.notify(
        "KDE Connect", "Messages", "55501: Use 482913 to sign in", desktop_entry="org.kde.kdeconnect.daemon"
    )
    [copy] = world.sent(PassThrough)
    assert (copy.live, "482913" in copy.notification.body) == ("codes", True)
    assert "482913" not in world.everything_stored()


def test_each_kind_of_pass_through_can_be_switched_off():
    world = World(Mode.FOCUS, quiet={"pass_through": ["calls"]})
    world.notify("bank", "Sign in", "Your code is 482913")
    assert not world.sent(PassThrough)


def test_listed_apps_and_people_come_through():
    world = World(Mode.FOCUS, quiet={"always_apps": ["Signal"], "always_people": ["mira"]})
    world.notify("Signal", "Teo", "hello")
    for author in ("Mira Okafor", "Miranda"):
        world.dm(author, "hello")
    assert [copy.notification.summary for copy in world.sent(PassThrough)] == [
        "Teo",
        "[acme] from Mira Okafor",
    ]
