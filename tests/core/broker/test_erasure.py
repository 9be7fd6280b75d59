from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.core.intake.privacy import PrivacyPolicy
from omadigest.core.limits import DAY, HOUR
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Audience, Mode, Privacy
from tests.support.world import World, entries_of


def busy_world():
    """Slack's word "zebra" reaches a mixed entry, rest, memory, feedback, a watch and an alert."""
    world = World(Mode.BATCH)
    world.say("zebra-room", "Zebra", "@sam please review acme/api#12, the zebra fix")
    world.notify("ci-watch", "Checks failed", "on acme/api#12")
    world.say("random", "Bo", "a zebra walked in")
    world.broker.feedback(entries_of(world.plus())[0]["id"], True, world.now)
    world.dm("Mira", "the zebra report is due in 3 hours")
    world.dm("Nela", "zebra standup starts in 5 minutes")
    world.wait(60)
    assert world.alerts
    assert world.state.watches
    return world


@pytest.mark.parametrize(
    "erase",
    [
        lambda world: world.set_privacy("slack", "count"),
        lambda world: world.set_privacy("slack", "ignore"),
        lambda world: world.broker.forget_app("slack", world.now),
        lambda world: world.broker.forget_history(world.now),
        lambda world: world.broker.forget_all(world.now),
    ],
)
def test_erasure_reaches_everything(erase):
    world = busy_world()
    assert erase(world).items >= 4
    world.settle()
    assert "zebra" not in world.everything_stored().lower()
    world.wait(DAY)
    assert "zebra" not in world.everything_stored().lower()


def test_what_another_app_asked_in_an_erased_entry_is_not_lost():
    world = busy_world()
    world.set_privacy("slack", "count")
    assert [entry.headline for entry in world.open] == ["Checks failed — on acme/api#12"]
    assert [(row["app"], row["count"]) for row in world.plus()["rest"]] == [("slack", 1)]


def test_ignoring_leaves_no_trace_of_the_app():
    world = busy_world()
    world.set_privacy("slack", "ignore")
    assert "slack" not in world.everything_stored().lower()


def test_tightening_a_browser_erases_its_sites():
    world = World()
    world.notify("Google Chrome", "Zebra", "mail.google.com\n\nzebra crossing")
    world.set_privacy(next(iter(world.state.items.values())).origin.via, "count")
    assert "zebra" not in world.everything_stored().lower()


def test_a_subject_that_only_erased_text_named_goes_with_it():
    world = World(Mode.BATCH)
    world.dm("Mira", "ZEBRA-7 is fixed by acme/api#12")
    world.notify("ci-watch", "Checks failed", "on acme/api#12")
    world.plus()
    world.set_privacy("slack", "ignore")
    assert "zebra" not in world.everything_stored().lower()


def test_forgetting_history_keeps_what_sources_brought():
    world = busy_world()
    pushed = world.report("Release failed")
    world.broker.forget_history(world.now)
    assert list(world.state.items) == [pushed.id]


def test_deleting_a_digest_removes_its_episodes_and_outcomes():
    world = busy_world()
    [digest] = world.digests
    erased = world.broker.forget_digest(digest.id)
    assert (erased.entries, erased.episodes) == (1, 2)
    assert not any(episode.digest or episode.outcome for episode in world.state.episodes.values())


def test_unreadable_privacy_keeps_nothing_new_and_erases_nothing_old():
    world = busy_world()
    before = len(world.state.items)
    world.configure(privacy=PrivacyPolicy(unreadable=True))
    world.dm("Mira", "hello")
    assert len(world.state.items) == before


def test_sharing_and_unsharing_relabel_without_erasing():
    world = busy_world()
    for mode in ("share", "local"):
        assert world.set_privacy("slack", mode).items == 0
        assert {item.privacy for item in world.state.items.values() if item.app == "slack"} == {mode}


SITE = Origin(app="gmail", label="Gmail", via="chrome")
PRIVATE_SITE = replace(SITE, app="whatsapp", default=Privacy.COUNT)


@pytest.mark.parametrize(
    ("origin", "explicit", "mode"),
    [
        (SITE, {}, "local"),
        (SITE, {"chrome": "share"}, "share"),
        (SITE, {"chrome": "share", "gmail": "count"}, "count"),
        (SITE, {"chrome": "ignore", "gmail": "share"}, "ignore"),
        (PRIVATE_SITE, {"chrome": "share"}, "count"),
        (PRIVATE_SITE, {"whatsapp": "local"}, "local"),
    ],
)
def test_the_stricter_explicit_setting_wins(origin, explicit, mode):
    policy = PrivacyPolicy(explicit={app: Privacy(each) for app, each in explicit.items()})
    assert policy.mode(origin) == mode
    assert policy.allows(Audience.REMOTE, [origin]) is (mode == "share")


TEXTS = st.text() | st.sampled_from(
    ["acme/api#12 is fixed", "PAY-3 needs acme/api#12", "meeting in 5 minutes"]
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(TEXTS, TEXTS, st.sampled_from(["count", "ignore"]), st.booleans())
def test_erased_text_changes_no_output(one, other, mode, from_the_start):
    def outcome(text):
        world = World(Mode.FOCUS)
        world.desktop(has_server=False)
        if from_the_start:
            world.set_privacy("slack", mode)
        world.notify("ci-watch", "Checks failed", "on acme/api#12")
        world.dm("Mira", f"so: {text}")
        world.notify("tracker", "PAY-3 was assigned to you")
        world.set_privacy("slack", mode)
        world.wait(HOUR)
        return world.plus(), list(world.state.items.values())

    assert outcome(one) == outcome(other)
