"""Entries as rows under headings, and the steps that Undo names."""

import pytest

from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.core.records.people import Tier, Verdict
from omadigest.core.views.triage import digest_rows, triage_view
from tests.support.world import World


@pytest.fixture
def world():
    return World(names=["sam"])


def listed(world, *, with_handled=False):
    return triage_view(world.broker, world.now, with_handled=with_handled)


def lines(world):
    return [(row.title, row.where, row.line) for row in listed(world).rows]


def pressed(world, template=None):
    return world.broker.digest(world.plus(template)["id"])


def outline(view):
    titles = {row.id: row.title for row in view.rows}
    return [(shelf.title, [titles[each] for each in shelf.rows]) for shelf in view.shelves]


def test_a_row_says_who_and_where_and_then_their_words(world):
    world.say("design", "Dana", "Sam, can you check the new icons — the small ones?")
    assert lines(world) == [("Dana", "#design", "Sam, can you check the new icons — the small ones?")]


def test_a_subject_line_is_not_repeated_in_the_words(world):
    world.report("Nightly backup failed", body="No space left on the second disk", category="failure")
    assert lines(world) == [("Nightly backup failed", "", "No space left on the second disk")]


def test_a_row_of_several_apps_has_the_icon_of_its_authors(world):
    world.report("checks failed on acme/api#12", category="failure")
    world.dm("Ilse", "can you look at acme/api#12 today?")
    assert [(row.title, row.sources, row.app_kind) for row in listed(world).rows] == [("Ilse", 2, "chat")]


def test_a_vip_has_a_star(world):
    world.dm("Ilse", "can you send me the contract?")
    world.dm("Theo", "could you approve my leave?")
    world.broker.set_tier("Ilse", Tier.VIP, world.now)
    assert {row.title: row.vip for row in listed(world).rows} == {"Ilse": True, "Theo": False}


def test_a_row_is_new_until_it_is_marked_seen(world):
    world.dm("Ilse", "can you send me the contract?")
    world.broker.mark_seen(world.now)
    world.dm("Theo", "could you approve my leave?")
    assert {row.title: row.unseen for row in listed(world).rows} == {"Ilse": False, "Theo": True}


def test_handled_rows_are_counted_and_come_when_asked_for(world):
    world.dm("Ilse", "can you send me the contract?")
    world.broker.done([world.open[0].id], world.now)
    folded = listed(world)
    assert (folded.rows, folded.shelves[0].count, folded.handled_today) == ([], 1, 1)
    assert listed(world, with_handled=True).rows[0].closed_because == "You marked it done"


def test_what_is_new_and_what_is_still_open_are_ranked_together(world):
    world.notify("PagerDuty", "TRIGGERED: checkout 5xx", "Error rate is above 20%", urgency=2)
    world.plus()
    world.dm("Dana", "can you look at the coffee machine?")
    view = digest_rows(world.broker, pressed(world), world.now, ranked=True, earlier=False)
    assert outline(view) == [("Needs you", ["TRIGGERED: checkout 5xx", "Dana"])]


def test_a_chosen_template_keeps_its_sections_below_what_is_still_open(world):
    world.dm("Ilse", "can you send me the contract?")
    world.plus()
    world.dm("Dana", "can you look at the coffee machine?")
    view = digest_rows(world.broker, pressed(world, "general"), world.now, ranked=False, earlier=True)
    assert outline(view) == [("Still open", ["Ilse"]), ("Needs you", ["Dana"])]


def test_undo_names_each_step_back_to_the_first(world):
    broker, now = world.broker, world.now
    world.dm("Ilse", "can you send me the contract?")
    entry = world.open[0].id
    broker.snooze([entry], now + 3600, now)
    broker.reopen(entry, now)
    broker.correct(entry, Verdict.URGENT, now)
    broker.done([entry], now)
    broker.reopen(entry, now)
    steps = [(broker.undo(now).step, listed(world).shelves[0].id) for _ in range(5)]
    assert steps == [
        ("reopen", "handled"),
        ("done", "now"),
        ("urgent", "people"),
        ("reopen", "snoozed"),
        ("snooze", "people"),
    ]
    with pytest.raises(BadInputError):
        broker.undo(now)


def test_several_corrections_are_one_step_or_none(world):
    for name in ("Ilse", "Theo", "Dana"):
        world.dm(name, "can you send me the contract?")
    first, *others = (entry.id for entry in world.open)
    with pytest.raises(NotFoundError):
        world.broker.correct(first, Verdict.NOT_FOR_ME, world.now, ["entry_0000"])
    assert len(world.open) == 3
    world.broker.correct(first, Verdict.NOT_FOR_ME, world.now, others)
    assert world.open == []
    assert len(world.broker.undo(world.now).entries) == len(world.open) == 3
