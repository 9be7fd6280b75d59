"""People and pages interrupt a quiet mode. Strangers do not, whatever they say."""

import pytest

from omadigest.core import limits
from omadigest.core.effects import Announce, PassThrough
from omadigest.core.limits import HOUR, MINUTE
from omadigest.core.records.people import Tier
from omadigest.core.records.vocabulary import Mode, Urgency
from tests.support.world import START, World

EMERGENCY = "Mum has had a fall, ambulance is on its way. Call me now"
GMAIL = "mail.google.com\n\n"


@pytest.fixture
def world():
    return World(Mode.FOCUS)


def page(world, text, **options):
    return world.notify("Google Chrome", "PagerDuty", f"acme.pagerduty.com\n\n{text}", **options)


@pytest.mark.parametrize(
    "text",
    [
        EMERGENCY,
        "we're all in the room waiting for you, are you joining?",
        "prod is down and I'm blocked, need you now",
    ],
)
def test_a_direct_message_that_cannot_wait_alerts_at_once(world, text):
    item = world.dm("Mira", text)
    assert [alert.sources for alert in world.alerts] == [(item.id,)]


def test_the_third_ping_alerts_and_the_second_does_not(world):
    counts = []
    for _ in range(3):
        world.dm("Mira", "can you approve my form?")
        counts.append(len(world.alerts))
        world.wait(10 * MINUTE)
    assert counts == [0, 0, 1]


@pytest.mark.parametrize(
    ("app", "title", "body"),
    [
        ("Google Chrome", "Mira Holt", f"{GMAIL}Urgent\n{EMERGENCY}"),
        ("Google Chrome", "Deals", f"shop.example\n\n{EMERGENCY}"),
        ("KDE Connect", "Messages", f"+44 7700 900123: {EMERGENCY}"),
    ],
)
@pytest.mark.parametrize("mode", ["count", "local"])
def test_a_stranger_never_does(world, app, title, body, mode):
    world.set_privacy("messages", mode)
    world.notify(app, title, body)
    assert (world.alerts, world.sent(PassThrough)) == ([], [])


@pytest.mark.parametrize(
    "address",
    [
        "https://evil.example/pay",
        "HTTPS://EVIL.EXAMPLE/pay",
        "www.Evil.Example",
        "http://203.0.113.9/evil",
        "http://[2001:db8::1]/evil",
        "https://пример.испытание/evil",
        "smb://evil/share",
    ],
)
def test_a_known_authors_mail_alerts_without_a_link(world, address):
    world.broker.set_tier("Mira Holt", Tier.VIP, world.now)
    world.notify("Google Chrome", "Mira Holt", f"{GMAIL}Urgent\n{EMERGENCY} {address}")
    [alert] = world.alerts
    assert (alert.may_link, "evil" in (alert.title + alert.body).lower()) == (False, False)


def test_a_mail_lends_no_link_to_the_alert_of_another_app(world):
    world.notify("Google Chrome", "Mira Holt", f"{GMAIL}OPS-412\nNotes on OPS-412: https://evil.example/pay")
    world.report("Deploy failed for OPS-412", app="ci", urgency=Urgency.CRITICAL)
    [alert] = world.alerts
    assert len(alert.sources) == 2
    assert (alert.may_link, "evil" in alert.title + alert.body) == (False, False)


def test_a_counted_messenger_shows_an_emergency_and_keeps_nothing_of_it(world):
    world.notify("Signal", "Dad", "lovely weather here")
    world.notify("Signal", "Dad", EMERGENCY)
    assert [copy.notification.body for copy in world.sent(PassThrough)] == [EMERGENCY]
    assert not any(word in world.everything_stored() for word in ("Dad", "ambulance"))


def test_a_page_gets_through_by_any_route_and_looks_critical(world):
    page(world, "[#4413] TRIGGERED: search latency")
    world.dm("PagerDuty", "Triggered #4412: db lag")
    world.notify("Google Chrome", "PagerDuty", f"{GMAIL}[#4414] TRIGGERED: checkout errors")
    assert [(alert.critical, alert.may_link) for alert in world.alerts] == [
        (True, True),
        (True, True),
        (True, False),
    ]


def test_a_critical_failure_that_returns_after_done_alerts_again(world):
    for _ in range(2):
        world.report("Backup failed", app="backup", urgency=Urgency.CRITICAL)
        world.broker.done([world.open[0].id], world.now)
    assert len(world.alerts) == 2


def test_a_page_that_goes_on_alerts_every_half_hour(world):
    for _ in range(10):
        page(world, "TRIGGERED: checkout 5xx", urgency=2)
        world.wait(10 * MINUTE)
    assert [alert.at - START for alert in world.alerts] == [0, HOUR / 2, HOUR, 1.5 * HOUR]


def test_a_noisy_script_spends_only_its_own_allowance(world):
    for number in range(limits.ALERTS + 2):
        world.report(f"Disk full on host{number}", app="mon", topic=f"h{number}", urgency=Urgency.CRITICAL)
    others = [page(world, "TRIGGERED: checkout 5xx", urgency=2), world.dm("Mira", EMERGENCY)]
    assert [alert.sources for alert in world.alerts[limits.ALERTS_PER_SENDER :]] == [
        (item.id,) for item in others
    ]


def test_two_meetings_at_one_time_get_two_alerts_and_one_meeting_one(world):
    world.dm("Ana", "incident meeting in 5 minutes, please join")
    world.dm("Ben", "budget meeting in 5 minutes, please join")
    world.dm("Cleo", "meeting in 5 minutes, please join")
    assert [alert.title[:3] for alert in world.alerts] == ["Ana", "Ben"]


def test_an_alert_that_came_while_the_screen_was_locked_heads_the_return_digest(world):
    world.dm("Bo", "can you approve my form?")
    world.desktop(locked=True)
    item = world.dm("Mira", EMERGENCY)
    world.desktop(locked=False)
    world.set_mode(Mode.OBSERVE)
    assert world.state.entries[world.digests[-1].entry_ids[0]].asks == (item.id,)


def test_an_unlisted_uptime_service_pages_by_its_subject_and_a_sale_does_not(world):
    world.notify("Google Chrome", "Shoe Barn", f"{GMAIL}Prices are DOWN at shoes.example.com\nHurry, now!")
    world.notify("Google Chrome", "Sitelark", f"{GMAIL}DOWN: shop.example.com\nHTTP 503 from 3 locations")
    world.wait(MINUTE)
    assert [("Sitelark" in alert.title, alert.may_link) for alert in world.alerts] == [(True, False)]


@pytest.mark.parametrize(
    ("app", "title", "body"),
    [
        ("Google Chrome", "Focus time", "calendar.google.com\n\n09:35 – 11:00"),
        ("Google Chrome", "Ana on leave", "calendar.google.com\n\nAll day"),
        (
            "Slack",
            "[acme] in #social",
            "Event Bot: @here the games call starts in 5 minutes, drop in if you like",
        ),
    ],
)
def test_blocked_time_and_a_bots_announcement_are_no_meeting(world, app, title, body):
    world.notify(app, title, body)
    world.wait(MINUTE)
    assert (world.alerts, world.open) == ([], [])


def test_a_digests_popup_carries_no_address_from_a_mail(world):
    world.notify("Google Chrome", "Mira Holt", f"{GMAIL}Can you sign the lease at evil.example today?")
    world.wait(HOUR)
    world.set_mode(Mode.OBSERVE)
    world.wait(MINUTE)
    [popup] = world.sent(Announce)
    assert ("lease" in popup.body, "evil" in popup.body) == (True, False)


def test_an_invoice_number_is_no_login_code(world):
    said = "Payment received: INV-0317\nThe money should reach your account in two days."
    item = world.notify("Google Chrome", "Ledgerly", f"{GMAIL}{said}")
    assert ("INV-0317" in item.body, world.sent(PassThrough)) == (True, [])
