import pytest

from omadigest.api.encoding import to_json
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.limits import DAY
from omadigest.core.memory.search import Query
from omadigest.core.memory.sifting import Sieve
from omadigest.core.records.vocabulary import Mode
from omadigest.core.views.timeline import calibration_view, search_view, timeline_view, week_view
from omadigest.core.views.why import why_view
from tests.support.world import START, World


@pytest.fixture
def world():
    return World(Mode.FOCUS)


def found(world, text, **period):
    return [event.subject for event in search_view(world.broker, Query(text, **period), Sieve()).results]


def fill(world, days, text="can you look?"):
    for day in range(days):
        for person in range(30):
            for line in range(3):
                world.dm(f"P{person}", f"{day}.{line} {text}")
        world.wait(DAY)


def test_the_cursor_is_stable_while_events_arrive(world):
    fill(world, 4)
    before = set(world.state.episodes)
    page, seen = timeline_view(world.broker, None, None), []
    assert len(page.events) == limits.PAGE_EVENTS
    while True:
        seen += [event.id for event in page.events]
        world.dm(f"New{len(seen)}", "can you look?")
        if not page.cursor:
            break
        page = timeline_view(world.broker, page.cursor, None)
    assert sorted(seen) == sorted(before)
    with pytest.raises(BadInputError, match="cursor"):
        timeline_view(world.broker, "50", None)


def test_a_page_is_bounded_in_bytes(world):
    fill(world, 2, "can you look? " + "確認" * 150)
    page = timeline_view(world.broker, None, None)
    assert len(page.events) < limits.PAGE_EVENTS
    assert len(to_json(page.events)) <= limits.PAGE_BYTES + 100


def test_a_thread_joins_days_entities_digests_and_outcomes_but_not_strangers(world):
    world.say("backend", "Mira", "@sam please review acme/api#12")
    world.dm("Bo", "could you send the deck?")
    world.plus()
    entry = next(entry for entry in world.open if entry.entities)
    world.wait(DAY)
    world.broker.feedback(entry.id, True, world.now)
    world.wait(1)
    world.notify("tracker", "PAY-3 is covered by acme/api#12")
    newest = timeline_view(world.broker, None, None).events[0]
    thread = timeline_view(world.broker, None, newest.thread)
    assert sorted(event.kind for event in thread.events) == [
        "digest",
        "evidence",
        "evidence",
        "outcome",
    ]
    assert thread.lean == "surface"
    assert len(why_view(world.broker, entry).related) == 1


def test_search_folds_case_accents_and_endings_and_has_no_syntax(world):
    world.notify("notify-send", "Déploiement failed")
    world.dm("ハル", "レビューをお願いします")
    world.dm("Bo", 'is 100% "OR" NOT (x*) fine?')
    assert found(world, "DEPLOIEMENT failure") == ["Déploiement failed"]
    assert found(world, "レビュー") == ["ハル"]
    assert found(world, '100% "OR" (x*)') == ["Bo"]
    assert found(world, "'; DROP TABLE items; --") == found(world, "failed", since=START + 1) == []


def test_styled_letters_and_signs_read_as_plain_ones(world):
    assert world.notify("notify-send", "𝐁𝐚𝐜𝐤𝐮𝐩 𝐅𝐀𝐈𝐋𝐄𝐃").intent == "failure"
    world.dm("Mira", "Invoice № 12 sent")
    assert found(world, "backup failed") == ["𝐁𝐚𝐜𝐤𝐮𝐩 𝐅𝐀𝐈𝐋𝐄𝐃"]
    assert found(world, "no 12") == ["Mira"]


def test_search_reaches_words_that_the_summary_left_out_and_outlasts_the_item(world):
    world.dm("Mira", "can you read this? " + "word " * 100 + "aardvark")
    assert found(world, "aardvark") == ["Mira"]
    world.wait(10 * DAY)
    assert (found(world, "aardvark"), found(world, "read this")) == ([], ["Mira"])


def test_search_limits(world):
    fill(world, 1)
    assert len(found(world, "look".ljust(limits.SEARCH_LENGTH))) == limits.SEARCH_RESULTS
    for text in ("x" * (limits.SEARCH_LENGTH + 1), " "):
        with pytest.raises(BadInputError):
            Query(text)


def test_the_week_is_counted_apart_from_episodes(world):
    world.notify("Spotify", "Low Tide", "Orrery Kids - Salt")
    world.notify("batsignal", "Battery critically low", urgency=2)
    world.dm("Bo", "hello")
    world.plus()
    world.wait(DAY)
    days = week_view(world.broker, world.now).days
    assert (len(days), vars(days[-2])) == (
        7,
        {"day": "2026-03-10", "received": 3, "digested": 1, "interrupted": 1},
    )


def test_a_change_of_mind_replaces_earlier_feedback(world):
    world.dm("Mira", "can you approve my form?")
    for useful in (True, False):
        world.broker.feedback(world.open[0].id, useful, world.now)
    view = calibration_view(world.broker)
    assert (view.outcomes["useful"], view.outcomes["not-useful"]) == (0, 1)
    assert [(thread.subject, thread.lean) for thread in view.threads] == [("Mira", "defer")]
