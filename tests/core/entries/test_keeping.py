"""A request stays until it is handled, and what was handled can be found again."""

import pytest

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.records.digest import EntryEvent
from omadigest.core.records.vocabulary import Mode
from omadigest.core.views.digests import entry_view
from omadigest.core.views.status import expiry_notice
from tests.support.world import START, World

CONTRACT = "can you send me the contract?"
FRIDAY = START + 3 * DAY


@pytest.fixture(params=[False, True], ids=["pending", "digested"])
def ask(request):
    """Sends a direct message to a new world."""

    def send(text, mode=Mode.FOCUS, **options):
        world = World(mode, **options)
        item = world.dm("Mira", text)
        if request.param:
            world.plus()
        world.wait(10 * MINUTE)
        return world, item

    return send


def handled(world):
    return [entry_view(world.broker, each).closed_because for each in world.broker.handled_entries(world.now)]


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("are you free on Friday?", False),
        ("got a minute?", False),
        (CONTRACT, True),
        ("can you review my doc?", True),
        ("could you fix the flaky test?", True),
    ],
)
def test_a_click_deals_with_a_quick_question_but_not_with_work(ask, text, stays):
    world, item = ask(text)
    world.broker.looked_at(item.id, EntryEvent.READ, world.now)
    assert [entry.opened for entry in world.open] == [True] * stays
    assert handled(world) == ["You opened it"] * (not stays)


@pytest.mark.parametrize("text", ["never mind, found it", "got it from Bo, all sorted", "thanks, got it"])
def test_a_later_message_settles_its_ask_and_reopen_brings_it_back(ask, text):
    world, _ = ask(CONTRACT)
    [before] = world.open
    world.dm("Mira", text)
    assert (world.open, handled(world)) == ([], ["A later message settled it"])
    world.broker.reopen(before.id, world.now)
    assert [entry.id for entry in world.open] == [before.id]


@pytest.mark.parametrize(
    ("author", "text"), [("Mira", "thanks! could you also book the room?"), ("Bo", "thanks, got it")]
)
def test_thanks_with_a_new_ask_or_from_somebody_else_settle_nothing(ask, author, text):
    world, item = ask(CONTRACT)
    world.dm(author, text)
    assert any(item.id in entry.asks for entry in world.open)


def test_an_entry_keeps_its_id_through_follow_ups_and_digests(ask):
    world, item = ask(CONTRACT)
    [first] = world.open
    chaser = world.dm("Mira", "any news on the contract?")
    assert [(entry.id, set(entry.asks)) for entry in world.open] == [(first.id, {item.id, chaser.id})]
    world.wait(2 * HOUR)
    world.plus()
    assert [entry.id for entry in world.open] == [first.id]


def test_done_closes_only_the_asks_that_were_shown(ask):
    world, _ = ask(CONTRACT)
    world.broker.shown(listed := world.open)
    chaser = world.dm("Mira", "any news on the contract?")
    world.broker.done([listed[0].id], world.now)
    assert [entry.asks for entry in world.open] == [(chaser.id,)]


def test_a_request_from_friday_is_older_on_tuesday_and_outlives_its_item(ask):
    world, _ = ask(CONTRACT, start=FRIDAY)
    for days, section in ((3, "people"), (1, "older"), (20, "older")):
        world.wait(days * DAY)
        world.settle()
        assert [entry_view(world.broker, entry).section for entry in world.open] == [section]
    assert (len(world.state.items), world.open[0].snapshots[0].body) == (0, CONTRACT)


def test_a_request_that_was_pending_when_the_daemon_stopped_is_there_eight_days_later():
    world = World()
    world.dm("Mira", CONTRACT)
    world.restart(after=8 * DAY)
    assert [entry.words for entry in world.open] == [CONTRACT]


def test_one_digest_a_week_asks_about_older_entries(ask):
    world, _ = ask(CONTRACT, Mode.BATCH)
    world.wait(12 * DAY)
    [weekly] = [digest for digest in world.digests if digest.older]
    assert weekly.older == (world.open[0].id,)
    assert weekly.id in [news.digest for news in world.announcements]


def test_reaching_the_limit_of_open_entries_is_said_aloud_and_spares_people(monkeypatch):
    monkeypatch.setattr(limits, "OPEN_ENTRIES", 2)
    world = World(Mode.FOCUS)
    world.dm("Mira", CONTRACT)
    for tool in ("backup", "syncer"):
        world.wait(MINUTE)
        world.notify(tool, "The job failed")
    world.plus()
    world.wait(1)
    assert [entry.origins[0].app for entry in world.open] == ["slack", "syncer"]
    assert expiry_notice(world.broker, world.now)[0].startswith("1 entry closed unhandled")


def test_undo_goes_back_several_steps():
    world = World(Mode.FOCUS)
    for name in ("Mira", "Bo", "Ana"):
        world.dm(name, CONTRACT)
    world.say("random", "Bo", "nice weather")
    ids = [entry.id for entry in world.open]
    world.broker.mark_seen(world.now)
    assert (len(world.open), world.pending) == (3, [])
    world.broker.done([each[6:11] for each in ids[:2]], world.now)
    world.broker.snooze(ids[2:], world.now + 20 * DAY, world.now)
    counts = []
    for _ in range(3):
        world.broker.undo(world.now)
        counts.append((len(world.open), len(world.pending)))
    assert counts == [(1, 0), (3, 0), (3, 1)]
    with pytest.raises(BadInputError, match="nothing to undo"):
        world.broker.undo(world.now)


def test_a_flood_leaves_an_open_entry_what_it_needs_to_close(monkeypatch):
    monkeypatch.setattr(limits, "ITEMS", 50)
    world = World(Mode.FOCUS)
    world.report("Tests failed", topic="t", category="failure")
    world.plus()
    for number in range(80):
        world.notify("syncer", f"Copied file {number}")
    world.report("Tests pass", topic="t", category="recovered")
    assert world.open == []


@pytest.mark.parametrize("gap", [4 * MINUTE, 5 * HOUR])
def test_an_exact_repeat_stays_one_entry_however_long_it_goes_on(gap):
    world, ids = World(Mode.BATCH), set()
    while world.now < START + 10 * HOUR:
        world.notify("Nextcloud", "Sync Activity", "Uploading plan.odt failed.")
        world.wait(gap)
        ids |= {entry.id for entry in world.open}
    assert len(ids) == 1


def test_a_ping_after_done_opens_the_entry_again():
    world = World(Mode.FOCUS)
    world.dm("Mira", "ping?")
    world.broker.done([world.open[0].id], world.now)
    world.dm("Mira", "ping?")
    assert len(world.open) == 1


@pytest.mark.parametrize("text", ["thanks!", "thx", "thank you so much", "merci !", "gracias!", "谢谢"])
def test_thanks_in_the_same_breath_as_the_ask_close_nothing(text):
    world = World()
    world.dm("Tomas", "can you send me the invoice export for Northwind?")
    world.wait(20)
    world.dm("Tomas", text)
    assert len(world.open) == 1
