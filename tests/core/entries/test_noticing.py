"""What becomes of a popup, and what that does to its entry. The messages are invented."""

import pytest

from omadigest.core import limits
from omadigest.core.entries.fates import Fate
from omadigest.core.records.digest import EntryEvent
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.fixtures import parse_fixture
from omadigest.core.replay.runs import replay
from tests.support.world import World

QUICK, WORK = "are you free on Friday?", "can you send me the contract?"


@pytest.fixture
def world():
    world = World()
    world.set_privacy("telegram", "local")
    return world


def meet(world, item, *fates, after=30):
    world.wait(after)
    for fate in fates:
        world.broker.popup_met(item.id, fate, world.now)
    world.settle()


def still_open(world):
    world.wait(limits.WITHDRAWAL_WAIT)
    return [entry.opened for entry in world.open]


def closed_as(world):
    return [entry.closed_as for entry in world.broker.handled_entries(world.now)]


@pytest.mark.parametrize(
    ("fate", "event"),
    [
        (Fate.CLICKED, EntryEvent.READ),
        (Fate.REPLIED, EntryEvent.REPLIED),
        (Fate.WITHDRAWN, EntryEvent.READ_ELSEWHERE),
    ],
)
def test_reading_closes_a_quick_question_and_only_opens_a_request_for_work(world, fate, event):
    quick, work = world.notify("Telegram", "Mira Chen", QUICK), world.notify("Telegram", "Jo Park", WORK)
    meet(world, quick, fate)
    meet(world, work, fate)
    assert (still_open(world), closed_as(world)) == ([True], [event])
    assert world.open[0].author == "Jo Park"


@pytest.mark.parametrize(
    ("app", "summary", "fates", "after"),
    [
        pytest.param("Telegram", "Mira Chen", [Fate.CLOSED], 30, id="it expired or was dismissed"),
        pytest.param("Slack", "[acme] from Mira", [Fate.WITHDRAWN], 30, id="the profile does not say so"),
        pytest.param("Telegram", "Mira Chen", [Fate.WITHDRAWN], 1, id="nobody reads so fast"),
        pytest.param("Telegram", "Mira Chen", [Fate.CLOSED, Fate.WITHDRAWN], 30, id="it echoes a close"),
        pytest.param("Telegram", "Mira Chen", [Fate.WITHDRAWN, Fate.ABANDONED], 30, id="the app quit"),
    ],
)
def test_a_popup_that_only_went_away_changes_nothing(world, app, summary, fates, after):
    meet(world, world.notify(app, summary, QUICK), *fates, after=after)
    assert still_open(world) == [False]


def test_a_withdrawal_that_makes_room_for_the_next_popup_is_no_read(world):
    meet(world, world.notify("Telegram", "Mira Chen", QUICK), Fate.WITHDRAWN)
    world.notify("Telegram", "Jo Park", "haha")
    assert still_open(world) == [False]


def test_a_site_is_not_trusted_for_what_its_desktop_app_does(world):
    item = world.notify("Google Chrome", "Mira Chen", f"web.telegram.org\n\n{QUICK}")
    meet(world, item, Fate.WITHDRAWN)
    assert (item.app, still_open(world)) == ("telegram", [False])


@pytest.mark.parametrize(
    ("app", "first", "second", "is_open"),
    [
        ("nightly", ("Sync failed", "Cannot reach the server"), ("All done", "Finished in 4 minutes"), False),
        ("nightly", ("Sync failed", "Cannot reach the server"), ("Trying again", "Attempt 2 of 5"), True),
        ("ci", ("Checks failed", "acme/api#41"), ("Checks passed", "acme/api#42"), True),
        ("Slack", ("[acme] from Mira", WORK), ("[acme] from Jo", "the export finished successfully"), True),
    ],
)
@pytest.mark.parametrize("is_digested", [False, True])
def test_a_replacement_settles_only_by_reporting_success(world, app, first, second, is_open, is_digested):
    ask = world.notify(app, *first, urgency=1 if app == "Slack" else 2)
    assert len(world.open) == 1
    if is_digested:
        world.plus()
    world.wait(60)
    world.broker.popup_replaced([ask.id], world.notify(app, *second, replaces="7"), world.now)
    assert any(ask.id in entry.asks for entry in world.open) is is_open


@pytest.mark.parametrize(("deed", "left"), [("opened", 0), ("withdrawn", 0), ("dismissed", 1)])
def test_a_replay_follows_what_became_of_a_line(world, deed, left):
    lines = (
        '{"id": "n", "at": "2026-03-10T09:20:00Z", "app_name": "Telegram", "summary": "Mira", '
        f'"body": "{QUICK}"}}\n'
        f'{{"at": "2026-03-10T09:25:00Z", "do": "{deed}", "item": "n"}}'
    )
    config = world.broker.config
    assert len(replay(parse_fixture(lines.encode(), config.zone), config, Mode.OBSERVE).open) == left
