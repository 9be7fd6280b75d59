"""Coding agents that wait, told by `push` and by their terminals."""

import pytest

from omadigest.core.effects import PassThrough
from omadigest.core.limits import MINUTE
from omadigest.core.records.vocabulary import Mode
from tests.support.world import World

PERMISSION = "Claude needs your permission to use Bash"


def hook(world, project, body=PERMISSION, **fields):
    title = f"Claude Code is waiting in {project}"
    return world.report(title, app="claude-code", category="request", body=body, **fields)


def terminal(world, body="Claude is waiting for your input"):
    return world.notify("kitty", "Claude Code", body)


def headlines(world):
    return sorted(entry.headline.partition(" — ")[0] for entry in world.open)


@pytest.mark.parametrize(
    "ask", [lambda world: hook(world, "api"), terminal, lambda world: world.dm("Mira", "ping?")]
)
def test_a_repeat_after_done_opens_it_again(ask):
    world = World(Mode.BATCH)
    ask(world)
    world.broker.done([world.open[0].id], world.now)
    world.wait(5)
    ask(world)
    assert len(world.open) == 1


def test_each_waiting_session_is_its_own_entry():
    world = World(Mode.BATCH)
    for project in ("api", "web", "app1", "app2", "app3", "app4"):
        hook(world, project, "Approval requested: gh pr merge acme/api#12")
    terminal(world)
    assert len(world.open) == 7
    world.plus()
    assert len(world.open) == 7


@pytest.mark.parametrize("app", ["claude-code", "my-script"])
@pytest.mark.parametrize("digested", [False, True])
def test_the_latest_state_of_a_topic_wins(app, digested):
    world = World(Mode.BATCH)
    for project in ("api", "web"):
        world.report(f"Waiting in {project}", app=app, category="request", topic=project)
    if digested:
        world.plus()
    world.report("Finished in api", app=app, category="completion", topic="api")
    assert headlines(world) == ["Waiting in web"]


def test_a_blocked_agent_ranks_with_the_people_who_wait():
    world = World(Mode.BATCH)
    hook(world, "api")
    world.report("Tests failed", category="failure")
    entries = [entry for section in world.plus()["sections"] for entry in section["entries"]]
    assert {entry["intent"]: entry["section"] for entry in entries} == {
        "request": "people",
        "failure": "todo",
    }


@pytest.mark.parametrize("mode", list(Mode))
def test_a_hook_is_heard_in_every_mode(mode):
    world = World(mode)
    hook(world, "api")
    world.report("Tests failed", category="failure")
    assert [each.notification.summary for each in world.sent(PassThrough)] == [
        "Claude Code is waiting in api"
    ]


@pytest.mark.parametrize(("listed", "popups"), [((), 0), (("claude-code",), 1)])
def test_agents_can_be_held_and_let_through_by_name(listed, popups):
    world = World(Mode.FOCUS, quiet={"pass_through": (), "always_apps": listed})
    hook(world, "api")
    assert len(world.sent(PassThrough)) == popups


def test_do_not_disturb_and_ignoring_silence_a_hook():
    away, ignoring = World(), World()
    away.desktop(user_dnd=True)
    ignoring.set_privacy("claude-code", "ignore")
    for world in (away, ignoring):
        hook(world, "api")
        assert world.sent(PassThrough) == []


@pytest.mark.parametrize("hook_first", [False, True])
def test_a_wait_that_both_hook_and_terminal_tell_of_is_one(hook_first):
    world = World(Mode.FOCUS)
    tellers = [lambda: terminal(world, PERMISSION), lambda: hook(world, "api")]
    for tell in reversed(tellers) if hook_first else tellers:
        tell()
        world.wait(1)
    assert (headlines(world), len(world.sent(PassThrough))) == (["Claude Code is waiting in api"], 1)
    world.wait(MINUTE)
    terminal(world, PERMISSION)
    assert len(world.open) == 2
