"""The names that the first run offers. The messages are invented."""

import pytest

from omadigest.core.views.welcome import name_offers
from tests.support.world import World


def offered(world, account=()):
    return [offer.name for offer in name_offers(world.broker, account).offers]


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["@Noor can you review the refund fix?"], ["Noor"]),
        (["thanks @j.okafor."], ["j.okafor"]),
        (["@Noor ping", "@piet @noor standup moved"], ["Noor", "piet"]),
        (["Hi Noor, is the room free?", "Good morning Noor! Coffee?"], ["Noor"]),
        (["Hallo Jörg, hast du kurz Zeit?", "Kommst du mit, Jörg?"], ["Jörg"]),
        (["Hola Inés, ¿tienes un momento?", "gracias, Inés!"], ["Inés"]),
        (["Noor, the van is here", "call me back, Noor"], ["Noor"]),
        (["Hi Noor, is the room free?"], []),
        (["@here lunch is in", "@channel fire drill at 3"], []),
        (["write to noor@example.com", "see https://example.com/@noor", "bump @types/node"], []),
        (["Thanks, that works", "Thanks, see you"], []),
        (["Okay, will do", "Okay, later then", "Sorry, late", "Sorry, again"], []),
        (["Hmm, not sure", "Hmm, maybe", "Yeah, fine", "Yeah, true"], []),
        (["Hi Team, the doors are open", "Hi Team, it is closed"], []),
        (["On Monday, we ship", "On Monday, we rest"], []),
        (["Actually, never mind", "Actually, do it"], []),
        (["@Mira is on it"], []),
    ],
)
def test_a_name_is_offered_when_it_is_mentioned_or_keeps_being_called(texts, names):
    world = World()
    for text in texts:
        world.say("eng", "Mira Lund", text)
    assert offered(world) == names


def test_the_accounts_names_follow_and_none_that_is_set_is_offered():
    world = World(names=["nk"])
    world.say("eng", "Mira", "@noor @NK can you look?")
    assert offered(world, ("Noor", "Noor Kaya", "nk")) == ["noor", "Noor Kaya"]
