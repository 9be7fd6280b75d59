"""What a model may recall, and what it may never be sent."""

import json
from dataclasses import replace

import pytest

from omadigest.core import limits
from omadigest.core.llm import reasons
from omadigest.core.records.template import Fit
from omadigest.core.settings.general import Settings
from tests.support.model import LOCAL, REMOTE, ModelWorld, digest_of, search_for, step, told
from tests.support.world import entries_of

BACKUP = "OPS-204 Nightly backup"


def with_history(**options):
    world = ModelWorld(schedule=[], **options)
    world.set_privacy("jira", "share")
    world.dm("Priya", "can you raise the archive quota for OPS-204?")
    world.deliver()
    world.broker.done([world.open[0].id], world.now)
    for cause in ("disk full", "archive unreachable"):
        world.wait(limits.DAY)
        world.notify("Jira", BACKUP, f"The backup failed: {cause}")
        world.deliver()
    world.wait(limits.DAY)
    world.notify("Jira", BACKUP, "The backup failed again")
    world.press_plus()
    return world


def node_with(words, nodes):
    return next(node["id"] for node in nodes if words in node["text"])


def test_a_recalled_episode_supports_an_entry_and_binds_it_to_its_app():
    world = with_history()
    world.answer(search_for("quota"))
    entry = told(
        "g1", "The OPS-204 backup failed again", "Priya asked about the archive quota before the failure."
    )
    (shown,) = entries_of(world.answer(digest_of({**entry, "memory": [node_with("quota", world.found)]})))
    assert shown["by_model"]
    world.set_privacy("slack", "count")
    assert "quota" not in world.everything_stored()


def test_memory_that_is_not_cited_supports_nothing():
    world = with_history()
    (shown,) = entries_of(world.answer(digest_of(told("g1", "The backup failed again: archive unreachable"))))
    assert not shown["by_model"]


def test_citing_a_memory_of_something_else_supports_nothing():
    world = ModelWorld(schedule=[])
    world.dm("Guest", "can you ring the helpdesk on 555-0142?")
    world.deliver()
    world.wait(limits.DAY)
    world.notify("Jira", BACKUP, "The backup failed")
    world.press_plus()
    memory = [node_with("555", world.shown["memory"])]
    digest = world.answer(digest_of(told("g1", "The backup failed", "Ring 555-0142.", memory=memory)))
    assert not entries_of(digest)[0]["by_model"]


@pytest.mark.parametrize(("nth", "is_true"), [("Third", True), ("Fourth", False)])
def test_a_recurrence_is_counted_from_the_thread(nth, is_true):
    world = with_history()
    world.answer(step("read_attention_thread", subject="s1"))
    failures = [node["id"] for node in world.found if node.get("failures")]
    digest = world.answer(
        digest_of(told("g1", f"{nth} failure of the OPS-204 backup this week", memory=failures))
    )
    assert entries_of(digest)[0]["by_model"] is is_true


def test_a_search_keeps_to_its_days():
    world = with_history()
    world.answer(search_for("backup failed", since="2026-03-12", until="2026-03-12"))
    assert {node["at"][4:14] for node in world.found} == {"2026-03-12"}


def test_a_span_opens_into_its_halves():
    world = ModelWorld(schedule=[])
    for number in range(2 * limits.COVER_NODES):
        world.report(f"Job {number} failed", app=f"ci{number % 4}")
        world.jump(1)
    world.deliver()
    world.report("Backup failed")
    world.press_plus()
    assert len(world.shown["memory"]) == limits.COVER_NODES
    span = max(world.shown["memory"], key=lambda node: node["episodes"])
    world.answer(step("zoom_attention_memory", span=span["id"]))
    assert len(world.found) == 2
    assert sum(half["episodes"] for half in world.found) == span["episodes"]


def test_a_fifth_recall_call_is_neither_offered_nor_answered():
    world = with_history()
    for _ in range(limits.RECALL_CALLS):
        assert "search_attention_memory" in json.dumps(world.asked[-1].question.schema)
        assert world.answer(search_for("backup")) is None
    assert "attention" not in json.dumps(world.asked[-1].question.schema)
    assert world.answer(search_for("backup"))["author"] == "builtin"


@pytest.mark.parametrize(
    "call",
    [
        step("read_attention_thread", subject="s2"),
        step("zoom_attention_memory", span="span_0-127"),
        search_for("x" * (limits.SEARCH_LENGTH + 1)),
    ],
)
def test_a_call_beyond_what_it_was_given_is_refused(call):
    assert with_history().answer(call)["author"] == "builtin"


def test_recall_stops_at_its_bytes():
    world = with_history(model={**LOCAL, "max_bytes": 512})
    for _ in range(limits.RECALL_CALLS):
        world.answer(search_for("backup"))
    found = [node for turn in world.asked[-1].question.turns[2::2] for node in json.loads(turn)["found"]]
    assert 0 < sum(len(json.dumps(node, separators=(",", ":"))) for node in found) <= 512


def test_feedback_becomes_a_hint():
    world = with_history()
    (entry,) = entries_of(world.answer(digest_of()))
    world.broker.feedback(entry["id"], False, world.now)
    world.notify("Jira", BACKUP, "The backup failed once more")
    world.press_plus()
    assert world.shown["hints"] == [{"group": "g1", "lean": "defer"}]


def test_a_remote_model_and_the_builtin_judge_share_one_digest():
    world = ModelWorld(model=REMOTE)
    world.set_privacy("jira", "share")
    world.notify("Jira", BACKUP, "The backup failed")
    world.notify("Jira", "PAY-311 Refund flow", "Noor assigned PAY-311 to you")
    world.dm("Mira", "can you look at PAY-311?")
    digest = world.review(digest_of(told("g1", "The nightly backup failed")))
    assert "PAY-311" not in world.asked[-1].question.turns[0]
    assert [entry["by_model"] for entry in entries_of(digest)] == [False, True]


@pytest.mark.parametrize(("text", "names"), [("@Sam the backup failed", ["sam"]), ("Same failure", [])])
def test_it_is_told_only_those_of_the_users_names_that_it_reads_anyway(text, names):
    world = ModelWorld()
    world.notify("Jira", BACKUP, text)
    world.press_plus()
    assert world.shown["reader"] == names


def test_a_remote_model_is_not_asked_until_an_app_is_shared():
    world = ModelWorld(model=REMOTE)
    world.dm("Mira", "can you look at PAY-311?")
    assert world.plus()["author"] == "builtin"
    assert (world.asked, world.note) == ([], reasons.NOTHING_SHARED)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda world: world.set_privacy("jira", "local"), reasons.PRIVACY_CHANGED),
        (lambda world: world.broker.forget_app("slack", world.now), reasons.ERASED),
        (lambda world: world.broker.forget_digest(world.digests[-1].id), reasons.ERASED),
        (lambda world: world.configure(settings=Settings()), reasons.MODEL_CHANGED),
    ],
)
@pytest.mark.parametrize("answer", [search_for("backup"), digest_of(told("g1", "The backup failed again"))])
def test_a_change_of_privacy_drops_the_answer_and_sends_nothing_more(change, reason, answer):
    world = with_history(model=REMOTE)
    asked = len(world.asked)
    change(world)
    assert world.answer(answer)["author"] == "builtin"
    assert (len(world.asked), world.note) == (asked, reason)


def test_a_question_that_has_not_left_is_withdrawn_by_an_erasure():
    world = ModelWorld()
    world.dm("Mira", "can you sign the lease?")
    world.broker.request_digest(world.now)
    world.broker.forget_all(world.now)
    world.settle()
    assert not world.asked
    assert "lease" not in world.everything_stored()


def test_a_template_for_an_app_that_is_not_shared_is_not_offered():
    world = ModelWorld(model=REMOTE)
    general = next(template for template in world.broker.config.templates if template.id == "general")
    own = replace(general, id="slack-replies", priority=90, when=Fit(apps=("slack",)))
    world.configure(templates=(general, own))
    world.set_privacy("jira", "share")
    world.notify("Jira", BACKUP, "The backup failed")
    world.dm("Mira", "can you sign the lease?")
    world.press_plus()
    assert "slack" not in repr((world.asked[-1].question.turns, world.asked[-1].question.schema))
