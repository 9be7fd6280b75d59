import pytest

from omadigest.core import limits
from omadigest.core.memory.search import Query
from omadigest.core.memory.sifting import Sieve
from omadigest.core.records.people import Verdict
from omadigest.core.views.timeline import search_view
from tests.support.world import World

ASK = "Mira Okafor: can you send me the signed contract?"
TALK = "Miranda: Mira found a nice contract photo"
BACKUP = "Backup failed"


def found(world, text="", **filters):
    view = search_view(world.broker, Query(text, may_be_empty=True), Sieve(**filters))
    return [event.summary for event in view.results]


def day():
    world = World()
    world.dm(*ASK.split(": "))
    world.wait(60)
    world.say("random", *TALK.split(": "))
    world.wait(60)
    world.report(BACKUP, app="cron")
    world.notify("Signal", "Mira Okafor", "hello")
    return world


@pytest.mark.parametrize("days_later", [0, 10])
def test_filters_narrow_alone_and_together_also_after_the_notifications_are_gone(days_later):
    world = day()
    world.wait(days_later * limits.DAY)
    assert found(world, app="SLACK") == [TALK, ASK]
    assert found(world, author="mira") == found(world, author="Okafór") == [ASK]
    assert found(world, author="Miranda") == [TALK]
    assert found(world, needs_me=True) == [BACKUP, ASK]
    assert found(world, "contract", needs_me=True) == found(world, app="slack", needs_me=True) == [ASK]
    assert found(world, "backup", app="slack") == found(world, app="signal") == found(world, author="%") == []


def test_needs_me_follows_a_correction_and_keeps_what_is_done():
    world = day()
    ask, backup = world.open
    world.broker.done([ask.id], world.now)
    world.broker.correct(backup.id, Verdict.NOT_FOR_ME, world.now)
    assert found(world, needs_me=True) == [ASK]


def test_a_long_answer_is_cut_to_the_newest_and_says_so(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_EVENTS", 1)
    view = search_view(day().broker, Query("", may_be_empty=True), Sieve(app="slack"))
    assert ([event.summary for event in view.results], view.more) == ([TALK], True)
