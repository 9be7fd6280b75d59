"""The question whether to keep an app's text, and what an upgrade leaves as it was."""

from dataclasses import replace

import pytest

from omadigest.adapters.config import packaged
from omadigest.api.errors import BadInputError
from omadigest.core.inbox.reader import Reader
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.views.status import status_view
from tests.support.reading import kdeconnect, popup, site
from tests.support.world import World

TEXT = "can you bring the plumtree?"
UNSURE = {
    "firefox": popup("Firefox", "Ana", TEXT),
    "electron": popup("Electron", "Ana", TEXT),
    "chrome": popup("Google Chrome", "Ana", TEXT),
    "element": popup("Element", "Ana", TEXT),
    "chirp": popup("Chirp", "Ana", TEXT, category="im.received"),
    "warble": popup("Warble", "Ana", TEXT, actions=(("inline-reply", "Reply"),)),
    "acme-browser": popup("Acme Browser", "Ana", TEXT),
    "deliveroo": kdeconnect("Deliveroo", f"Ana: {TEXT}"),
}
every_unsure_app = pytest.mark.parametrize("app", UNSURE)


def asked(world):
    return {each.app: each.kept for each in status_view(world.broker, world.now).questions}


def upgraded(notification):
    """A world whose store holds the text as 0.1.0 left it."""
    world = World()
    origin = Reader(world.broker.config).identify(notification)
    old = replace(origin, default=Privacy.LOCAL, site="", entry="", shareable=True)
    reader = Reader(world.broker.config)
    world.broker._inbox.add(reader.read(notification, old, id="old", at=world.now, privacy=Privacy.LOCAL))
    world.plus()
    world.state.marks.advance(consents=(), textless=None)
    world.commit()
    before = world.everything_stored().count("plumtree")
    world.restart()
    assert world.everything_stored().count("plumtree") == before > 0
    return world


@every_unsure_app
def test_an_app_that_may_be_private_is_counted_and_asked_about_until_answered(app):
    world = World()
    assert asked(world) == {}
    world.receive(UNSURE[app])
    world.receive(UNSURE[app])
    [question] = world.plus()["questions"]
    assert (question["app"], "includes" in question["detail"]) == (app, True)
    world.restart()
    assert asked(world) == {app: False}
    assert "plumtree" not in world.everything_stored()

    world.set_privacy(app, "local")
    assert asked(world) == {}
    assert TEXT in world.receive(UNSURE[app]).body


@every_unsure_app
def test_no_is_asked_once_and_leaves_a_browsers_sites_alone(app):
    world = World()
    world.receive(site("mail.google.com", "Bo", "the invoice"))
    world.receive(UNSURE[app])
    world.broker.decline_text(app, world.now)
    world.commit()
    world.restart()
    world.receive(UNSURE[app])
    assert asked(world) == {}
    assert "plumtree" not in world.everything_stored()
    assert "the invoice" in world.everything_stored()


def test_no_question_comes_where_there_is_no_doubt_or_no_choice():
    world = World()
    world.set_privacy("kdeconnect", "count")
    world.set_privacy("firefox", "count")
    for notification in (
        popup("Signal"),
        popup("Slack"),
        popup("backup"),
        UNSURE["deliveroo"],
        UNSURE["firefox"],
    ):
        world.receive(notification)
    assert asked(world) == {}
    with pytest.raises(BadInputError, match="no question"):
        world.broker.decline_text("slack", world.now)


def test_a_messenger_stays_one_when_a_history_drops_its_reply_field():
    world = World()
    world.receive(UNSURE["warble"])
    world.wait(60)
    world.broker.import_history([replace(UNSURE["warble"], actions=(), at=world.now)], world.now)
    assert [item.privacy for item in world.state.items.values()] == [Privacy.COUNT] * 2


@every_unsure_app
def test_an_upgrade_erases_nothing_and_keeps_the_mode_until_the_user_says_no(app):
    world = upgraded(UNSURE[app])
    assert world.receive(UNSURE[app]).privacy is Privacy.LOCAL
    world.restart()
    assert asked(world) == {app: True}
    assert world.state.items["old"].privacy is Privacy.LOCAL

    assert world.broker.decline_text(app, world.now).items
    world.commit()
    world.restart()
    assert world.receive(UNSURE[app]).privacy is Privacy.COUNT
    assert asked(world) == {}
    assert "plumtree" not in world.everything_stored()


def test_an_inherited_mode_opens_no_other_app_and_yields_to_the_users_profile():
    world = upgraded(UNSURE["chirp"])
    assert world.receive(UNSURE["firefox"]).privacy is Privacy.COUNT
    profiles = packaged.profiles_with({"apps": {"signal": {"aliases": ["Chirp"]}}})
    world.configure(privacy=replace(world.broker.config.privacy, profiles=profiles))
    assert "plumtree" not in world.everything_stored()


@pytest.mark.parametrize("erase", ["ignore", "forget"])
def test_erasing_an_app_leaves_no_question_that_names_it(erase):
    world = World()
    world.receive(UNSURE["deliveroo"])
    if erase == "ignore":
        world.set_privacy("kdeconnect", "ignore")
    else:
        world.broker.forget_app("deliveroo", world.now)
        world.settle()
    assert "deliveroo" not in world.everything_stored().lower()
