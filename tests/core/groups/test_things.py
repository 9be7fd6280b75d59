"""One thing is one entry, with its own state. All messages are invented."""

from datetime import UTC, datetime

import pytest

from omadigest.core.classify.entities import find_entities
from omadigest.core.limits import HOUR, MINUTE
from omadigest.core.records.vocabulary import Mode, Source
from tests.support.world import World, entries_of


@pytest.fixture
def world():
    return World(Mode.BATCH)


@pytest.fixture(params=["pending", "digested"])
def pause(request, world):
    def pause():
        if request.param == "digested":
            world.plus()
        world.wait(MINUTE)

    return pause


def site(world, host, title, text, **options):
    return world.notify("Google Chrome", title, f"{host}\n\n{text}", **options)


def page(world, text):
    return site(world, "acme.pagerduty.com", "PagerDuty", text, urgency=2)


def mail(world, author, text):
    return site(world, "mail.google.com", author, text)


def phone(world, app, text):
    return world.notify("KDE Connect", app, text, x_kde_origin_name="Pixel")


def clock(world, minutes):
    return f"{datetime.fromtimestamp(world.now + minutes * MINUTE, UTC):%H:%M}"


def headlines(world):
    return [entry.headline for entry in world.open]


ROUTES = {
    "site": page,
    "direct": lambda world, text: world.dm("PagerDuty", text),
    "channel": lambda world, text: world.say("ops", "PagerDuty", text),
    "mail": lambda world, text: mail(world, "PagerDuty", text),
}


@pytest.mark.parametrize("route", ROUTES)
def test_resolving_an_incident_leaves_its_neighbour_open(world, pause, route):
    for text in ("Triggered #4412: db lag", "Triggered #4413: search latency high"):
        ROUTES[route](world, text)
        pause()
    assert len(world.open) == 2
    ROUTES[route](world, "Resolved #4412: db lag")
    [left] = headlines(world)
    assert "#4413" in left


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(("first", "then"), [("", ""), ("[#4411] ", "[#4411] "), ("[#4411] ", "")])
def test_an_incident_is_known_by_number_or_title_on_any_route(world, pause, route, first, then):
    page(world, f"TRIGGERED: {first}checkout 5xx")
    pause()
    ROUTES[route](world, f"RESOLVED: {then}checkout 5xx")
    assert world.open == []
    assert entries_of(world.plus())[0]["headline"].endswith("checkout 5xx")


def test_an_incident_is_acknowledged_resolved_and_fires_again(world, pause):
    for _ in range(2):
        page(world, "Triggered #4412: db lag")
        pause()
        page(world, "Acknowledged #4412: db lag")
        [entry] = world.open
        assert "Acknowledged" in entry.detail
        world.wait(MINUTE)
        page(world, "Resolved #4412: db lag")
        assert world.open == []
        world.wait(MINUTE)


def test_after_done_an_incident_opens_when_it_fires_but_not_when_it_is_acknowledged(world):
    page(world, "Triggered #4412: db lag")
    world.broker.done([world.open[0].id], world.now)
    world.dm("PagerDuty", "Acknowledged #4412: db lag")
    assert world.open == []
    world.wait(HOUR)
    world.dm("PagerDuty", "Triggered #4412: db lag")
    assert len(world.open) == 1


def test_alerts_that_share_a_link_stay_apart_and_a_partial_recovery_is_none(world, pause):
    link = " | https://alerts.example.org/#/alerts?receiver=ops"
    for text in (
        "[FIRING:3] DiskFull (db1)",
        "[FIRING:1] DiskFull (db2)",
        "[FIRING:2, RESOLVED:1] DiskFull (db1)",
    ):
        world.dm("Grafana", text + link)
        pause()
    assert len(world.open) == 2
    world.dm("Grafana", "[RESOLVED] DiskFull (db2)" + link)
    [left] = headlines(world)
    assert "db1" in left


def test_an_incident_is_followed_after_a_restart_and_leaves_no_words_when_its_app_is_erased(world):
    page(world, "Triggered #4412: zebra lag")
    world.dm("PagerDuty", "Escalated #4412")
    world.restart(MINUTE)
    assert len(world.open) == 1
    world.set_privacy("pagerduty", "ignore")
    world.settle()
    assert "zebra" not in world.everything_stored()
    world.dm("PagerDuty", "Resolved #4412")
    assert world.open == []


def test_a_build_that_passes_reads_as_fixed_and_says_nothing_of_other_jobs(world, pause):
    for title in (
        "CI failed on acme/api main",
        "CI failed on acme/api next",
        "Deploy failed on acme/api main",
    ):
        world.notify("GitHub", title)
    pause()
    world.notify("GitHub", "CI passed on acme/api main")
    assert sorted(headlines(world)) == ["CI failed on acme/api next", "Deploy failed on acme/api main"]


def test_a_merge_ends_the_review_and_the_chasing_but_not_other_work(world, pause):
    site(world, "github.com", "Review requested: acme/api #2207", "Ana wants your review")
    site(world, "github.com", "Review requested: acme/api #2208", "Ana wants your review")
    world.dm("Ana", "2207 is still waiting for your review")
    pause()
    site(world, "github.com", "Merged #2207", "Split the worker")
    [left] = headlines(world)
    assert "2208" in left


def test_a_payment_ends_its_own_failure_only(world, pause):
    mail(
        world,
        "Hostwell",
        "Payment failed\nWe could not charge your card for invoice 20417. Please update it.",
    )
    mail(world, "Mailbird", "Payment failed\nWe could not charge your card. Please update it.")
    pause()
    mail(world, "Hostwell", "Payment received\nInvoice 20399")
    assert len(world.open) == 2
    mail(world, "Hostwell", "Payment received\nInvoice 20417")
    [left] = headlines(world)
    assert "Mailbird" in left


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("north/kiln pull request 91 needs you", "gh:north/kiln#91"),
        ("see PR 91 in north/kiln", "gh:north/kiln#91"),
        ("north/kiln merge request 91", "gl:north/kiln!91"),
        ("north/kiln build 91", None),
    ],
)
def test_an_entity_may_be_in_words(text, key):
    assert find_entities(text) == ((key,) if key else ())


def event(world, name, key, minutes=9):
    starts = world.now + minutes * MINUTE
    world.report(name, source=Source.CALENDAR, app="calendar", category="meeting", key=key, event_at=starts)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("other", ["site", "bot", "calendar"])
def test_a_meeting_from_two_sources_is_one_entry(world, order, other):
    second = {
        "site": lambda: site(world, "calendar.google.com", "Design review", f"{clock(world, 9)} – 11:00"),
        "bot": lambda: world.dm("Google Calendar", "Design review starts in 9 minutes"),
        "calendar": lambda: event(world, "Design review", "other"),
    }
    for tell in [lambda: event(world, "Design review", "k"), second[other]][::order]:
        tell()
    [entry] = world.open
    assert (len(entry.sources), "Also" in entry.detail) == (2, False)
    event(world, "Budget review", "third")
    assert len(world.open) == 2


@pytest.mark.parametrize(
    ("subject", "is_off"),
    [
        ("Canceled event: Standup @ Tue Mar 10, 2026 9:55am", True),
        ("Abgesagt: Standup", True),
        ("Updated invitation: Standup @ Tue Mar 10, 2026 2pm - 2:15pm", True),
        ("Canceled event: Standup @ Thu Mar 12, 2026 9:55am", False),
        ("Canceled event: Retro @ Tue Mar 10, 2026 9:55am", False),
    ],
)
def test_a_mail_calls_off_or_moves_only_the_meeting_that_it_names(world, pause, subject, is_off):
    reminder = site(world, "calendar.google.com", "Standup", "09:55 – 10:10")
    pause()
    mail(world, "Elena", subject)
    assert any(reminder.id in entry.asks for entry in world.open) is not is_off
    assert not (is_off and "Updated" not in subject and world.open)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("title", "body", "relayed"),
    [
        ("[acme] from Jo", "can you send me the budget?", "Jo: can you send me the budget?"),
        ("[acme] from Jo", "can you send me the budget for May?", "Jo: can you send me the budget f…"),
        ("[acme] in #ops", "Jo: @sam can you send the budget?", "#ops: Jo: @sam can you send the budget?"),
    ],
)
def test_a_message_on_desktop_and_phone_is_quoted_once(world, order, title, body, relayed):
    for tell in [lambda: world.notify("Slack", title, body), lambda: phone(world, "Slack", relayed)][::order]:
        tell()
    [entry] = world.open
    assert f"{entry.headline} {entry.detail}".count("budget") == 1


def test_the_phones_late_copy_does_not_undo_done(world):
    world.dm("Jo", "can you send me the budget?")
    world.broker.done([world.open[0].id], world.now)
    phone(world, "Slack", "Jo: can you send me the budget?")
    assert world.open == []


def test_a_repeat_with_a_generic_title_stays_one_subject_for_hours():
    world = World()
    for _ in range(150):
        world.notify("Nextcloud", "Sync Activity", "Uploading plan.odt failed.")
        world.wait(4 * MINUTE)
    assert len(world.open) == 1
    assert len({entry.subjects for entry in world.state.entries.values()}) == 1
