"""What the broker does with a judge that proposes holds, alerts and nonsense."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from omadigest.core import limits
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.records.proposal import AlertProposal, DigestProposal, DraftEntry, HoldProposal
from omadigest.core.records.vocabulary import Intent, Mode
from omadigest.core.review import builtin
from tests.support.world import START, World, entries_of


def ids(brief):
    return tuple(item.id for evidence in brief.evidence for item in evidence.items)


def entry(sources, **fields):
    draft = DraftEntry(
        section="", headline="x", detail="", intent=Intent.FAILURE, needs_you=True, sources=sources
    )
    return replace(draft, **fields)


def digest(*entries, template="general"):
    return DigestProposal(template=template, entries=entries)


def holding(seconds, **options):
    def judge(brief):
        if brief.digest_only:
            return builtin.propose(brief)
        return HoldProposal(
            sources=ids(brief), wake_at=brief.now + seconds, reason="A retry is running", **options
        )

    return judge


def alerting(brief):
    return AlertProposal(headline="Look", detail="", sources=ids(brief))


def fail(world, name="backup", body=""):
    return world.notify("notify-send", f"{name}.service failed", body)


def last_reason(world):
    return list(world.state.decisions.values())[-1].reason


@pytest.mark.parametrize(
    ("judge", "reason"),
    [
        (lambda brief: digest(entry(("item_made_up",))), "unknown source"),
        (lambda brief: digest(entry(ids(brief)[:1] * 2)), "twice"),
        (lambda brief: digest(entry(ids(brief)[:1]), entry(ids(brief)[1:])), "split a group"),
        (lambda brief: digest(entry(())), "no current item"),
        (lambda brief: digest(entry(ids(brief)), template="event-prep"), "template"),
        (lambda brief: digest(entry(ids(brief), headline="x" * (limits.HEADLINE_LENGTH + 1))), "160"),
        (lambda brief: digest(entry(ids(brief), detail="x" * (limits.DETAIL_LENGTH + 1))), "600"),
        (lambda brief: digest(entry(ids(brief), recalled=("episode_0",))), "not shown"),
        (lambda brief: HoldProposal(sources=ids(brief), wake_at=brief.now + 60, reason=""), "only a digest"),
        (alerting, "only a digest"),
    ],
)
def test_a_bad_proposal_fails_closed(judge, reason):
    world = World(judge=judge)
    items = [fail(world, body=body).id for body in ("one", "two")]
    assert world.plus()["id"] is None
    assert (world.pending, world.digests, world.alerts) == (items, [], [])
    assert reason in last_reason(world)


def test_part_of_a_group_gets_all_of_it_and_strings_may_be_at_their_limits():
    longest = {"headline": "x" * limits.HEADLINE_LENGTH, "detail": "x" * limits.DETAIL_LENGTH}
    world = World(judge=lambda brief: digest(entry(ids(brief)[:1], **longest)))
    items = [fail(world, body=body).id for body in ("one", "two")]
    assert [each["sources"] for each in entries_of(world.plus())] == [items]


def test_a_watch_is_revisited_three_times_and_then_gives_its_evidence_to_a_digest():
    world = World(judge=holding(HOUR), schedule=[])
    fail(world)
    world.wait(DAY)
    assert [decision.action for decision in world.state.decisions.values()] == ["hold"] * 3 + ["digest"]
    assert (world.digests[0].trigger, len(world.state.watches)) == ("watch", 0)


@pytest.mark.parametrize(("ahead", "watches"), [(limits.WATCH_AHEAD, 1), (limits.WATCH_AHEAD + 1, 0)])
def test_a_hold_is_at_most_a_day_ahead(ahead, watches):
    world = World(judge=holding(ahead))
    fail(world)
    world.wait(limits.SETTLE)
    assert (len(world.state.watches), len(world.pending)) == (watches, 1)


def test_a_watch_expires_after_two_days():
    world = World(judge=holding(20 * HOUR), schedule=[])
    fail(world)
    world.wait(3 * DAY)
    assert world.digests[0].at == START + limits.SETTLE + limits.WATCH_AGE


@pytest.mark.parametrize(("on_news", "revisits"), [(True, 1), (False, 0)])
def test_news_wakes_a_watch_that_asked_for_it_and_a_follow_up_shows_its_notice_again(on_news, revisits):
    world = World(judge=holding(2 * HOUR, on_news=on_news))
    fail(world)
    world.wait(MINUTE)
    world.broker.hide_watch(next(iter(world.state.watches)), True)
    fail(world, body="again")
    world.wait(5 * MINUTE)
    assert [(watch.revisits, watch.hidden) for watch in world.state.watches.values()] == [
        (revisits, not on_news)
    ]


@pytest.mark.parametrize(("subjects", "watches"), [(limits.WATCHES, limits.WATCHES), (limits.WATCHES + 1, 0)])
def test_there_are_sixteen_watches(subjects, watches):
    world = World(judge=holding(HOUR))
    for number in range(subjects):
        fail(world, f"job{number}")
    world.wait(limits.SETTLE)
    assert (len(world.state.watches), len(world.pending)) == (watches, subjects)


def test_plus_takes_what_is_held():
    world = World(judge=holding(HOUR))
    fail(world)
    world.wait(MINUTE)
    assert (len(entries_of(world.plus())), len(world.state.watches)) == (1, 0)


def test_an_event_becomes_a_watch_and_gets_its_prep_with_what_memory_has():
    world = World(schedule=[])
    world.say("backend", "Mira", "checks failed on acme/api#12")
    world.plus()
    world.wait(DAY)
    world.remind("Walk through acme/api#12", 50)
    world.restart()
    world.wait(35 * MINUTE - 1)
    assert len(world.digests) == 1
    world.wait(1)
    prep = world.digests[-1]
    [meeting] = world.state.entries.among(prep.entry_ids)
    assert (prep.template, prep.sections[0].title) == ("event-prep", "Before it starts")
    assert "checks failed" in meeting.detail


def test_prep_retells_an_event_that_an_earlier_digest_had_without_doubling_it():
    world = World()
    world.remind("Design crit", 50)
    world.plus()
    world.wait(40 * MINUTE)
    assert [entry.digest for entry in world.open] == [world.digests[1].id]


def test_whatever_a_judge_asks_a_hold_wakes_before_the_event_and_none_is_allowed_inside_15_minutes():
    world = World(judge=holding(5 * HOUR))
    world.dm("Mira", "the report is due in 60 minutes")
    world.dm("Mira", "can you send me the figures?")
    world.wait(6 * MINUTE)
    assert min(watch.wake_at for watch in world.state.watches.values()) == START + 45 * MINUTE

    near = World(judge=holding(HOUR))
    near.remind("Design crit", 15)
    near.wait(limits.SETTLE)
    assert "about to start" in last_reason(near)


def test_a_judges_alert_must_not_repeat_a_popup_but_may_follow_up():
    world = World(judge=alerting)
    fail(world)
    world.wait(limits.SETTLE)
    assert (world.alerts, "repeat" in last_reason(world)) == ([], True)

    patient = World(judge=lambda brief: alerting(brief) if brief.trigger == "watch" else holding(HOUR)(brief))
    fail(patient)
    patient.wait(2 * HOUR)
    assert ([alert.title for alert in patient.alerts], patient.pending) == (["Look"], [])


def test_a_judges_alert_needs_evidence_of_the_right_kind():
    world = World(Mode.OBSERVE, judge=alerting)
    world.report("Please review acme/api#12", category="review")
    world.wait(limits.SETTLE)
    assert (world.alerts, "evidence" in last_reason(world)) == ([], True)


def test_a_full_ledger_is_within_its_bytes():
    def judge(brief):
        return HoldProposal(sources=ids(brief), wake_at=brief.now + DAY, reason="語" * limits.SUMMARY_LENGTH)

    world = World(judge=judge, schedule=[])
    for number in range(limits.WATCHES * (limits.LEDGER_SOURCES + 5)):
        fail(world, f"job{number % limits.WATCHES}", f"attempt {number}")
    world.wait(limits.SETTLE)
    for _ in range(limits.DECISIONS):
        world.plus()
    tables = (world.state.watches, world.state.decisions)
    assert [len(table) for table in tables] == [limits.WATCHES, limits.DECISIONS]
    size = sum(len(TypeAdapter(list[table.row_type]).dump_json(list(table.values()))) for table in tables)
    assert 128 * limits.KIB < size <= 256 * limits.KIB
