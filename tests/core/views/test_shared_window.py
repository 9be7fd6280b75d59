"""No text of an app that is not shared reaches an agent, however the apps were mixed."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.api.encoding import to_json
from omadigest.api.errors import BadInputError
from omadigest.core.limits import HOUR, MINUTE
from omadigest.core.memory.search import Query
from omadigest.core.records.vocabulary import Source
from omadigest.core.views.agents import SharedWindow
from tests.support.world import World

# Each app's text has a word, and a ticket, that no other app's has.
MARKS = {"slack": "zebra", "github": "walrus", "calendar": "quokka", "ci": "narwhal"}
SUBJECTS = ["acme/api#12", "acme/api#13", ""]


def everything(world):
    """The answers to all that an agent can ask."""
    window = SharedWindow(world.broker)
    threads = window.threads()
    answers = [window.status(world.now), window.digests(20), window.items("", 50)]
    answers += [window.thread_page(threads.items()), window.event_page(world.state.episodes)]
    answers += [window.search(Query(word)) for word in (*MARKS.values(), "acme", "e")]
    for entry in (*world.state.entries.values(), *world.open):
        with suppress(BadInputError):
            answers.append(window.entry(entry.id, world.now))
    return to_json(answers).lower()


def send(world, app, subject, wording):
    mark = MARKS[app]
    text = f"{mark} {wording} {subject}" + (f" {mark.upper()}-7" if subject else "")
    if app == "slack":
        world.dm(mark.title(), text)
    elif app == "calendar":
        start = world.now + 20 * MINUTE
        world.report(
            text, source=Source.CALENDAR, app=app, category="meeting", event_at=start, key=str(start)
        )
    else:
        world.report(text, source=Source.GITHUB if app == "github" else Source.PUSH, app=app)


def respond(world):
    for digest in world.digests:
        world.broker.mark_read(digest, world.now)
    for entry in world.open[:2]:
        world.broker.feedback(entry.id, True, world.now)
        world.broker.handed_off(entry.id, world.now)
    for watch in list(world.state.watches)[:1]:
        world.broker.cancel_watch(watch, world.now)


apps = st.sampled_from(list(MARKS))
wordings = st.sampled_from(["failed again", "can you review", "is fixed", "chat"])
steps = st.one_of(
    st.tuples(st.just(send), apps, st.sampled_from(SUBJECTS), wordings),
    st.tuples(st.just(send), apps, st.just(SUBJECTS[0]), wordings),
    st.tuples(st.just(World.wait), st.sampled_from([11 * MINUTE, 25 * HOUR])),
    st.tuples(st.sampled_from([World.plus, respond])),
    st.tuples(st.just(World.set_privacy), apps, st.sampled_from(["share", "local", "count"])),
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.sets(apps, min_size=1, max_size=3), st.lists(steps, min_size=8, max_size=24))
def test_only_shared_apps_are_ever_seen(shared, script):
    world = World()
    for app in shared:
        world.set_privacy(app, "share")
    for action, *arguments in script:
        action(world, *arguments)
        seen, modes = everything(world), world.broker.config.privacy.explicit
        assert [mark for app, mark in MARKS.items() if modes.get(app) != "share" and mark in seen] == []


def test_a_mixed_entry_is_hidden_but_its_shared_item_is_not():
    world = World()
    world.set_privacy("github", "share")
    send(world, "slack", "acme/api#12", "can you review")
    send(world, "github", "acme/api#12", "failed again")
    world.report("Deploy of acme/web#3 failed", source=Source.GITHUB, app="github")
    world.plus()
    assert len(world.open) == 2

    window = SharedWindow(world.broker)
    [digest] = window.digests(3).digests
    assert [entry.entities for section in digest.sections for entry in section.entries] == [["gh:acme/web#3"]]
    assert window.status(world.now).needs_you == 1
    assert [result.apps for result in window.search(Query("walrus")).results] == [["github"]]
