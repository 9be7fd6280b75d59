"""Entries that use only their sources' words, but not always in their places."""

import pytest

from omadigest.core.groups.story import tell
from omadigest.core.llm.grounding.check import Grounding, item_text
from tests.support.world import World

# What Ana writes, a true entry, and untrue ones.
CASES = [
    (
        "can you copy staging to production?",
        "Ana asks you to copy staging to production",
        "Ana asks you to copy production to staging",
        "Copy production into staging for Ana",
        "Ana wants production copied over staging",
        "Ana asks you to copy staging from production",
    ),
    (
        "can you remove Ben and add Cleo to the rota?",
        "Ana asks you to remove Ben and add Cleo",
        "Ana asks you to remove Cleo and add Ben",
        "Ana asks you to add Ben and remove Cleo",
        "Ana asks you to remove Cleo",
    ),
    ("could you remove ben, add cleo?", "Remove ben and add cleo", "Remove cleo and add ben"),
    (
        "can you refund 40 to Ben and 60 to Cleo?",
        "Refund 40 to Ben and 60 to Cleo",
        "Refund 60 to Ben and 40 to Cleo",
        "Refund 40 to Cleo and 60 to Ben",
        "Refund 60 to Ben",
    ),
    (
        "please restart the api, not the database",
        "Ana asks you to restart the api, not the database",
        "Ana asks you to restart the database, not the api",
        "Restart the database instead of the api",
        "Ana asks you to restart the database",
    ),
    (
        "can you move the demo from Tuesday to Thursday?",
        "Ana wants the demo moved to Thursday",
        "Move the demo from Thursday to Tuesday",
        "Move the demo to Tuesday from Thursday",
        "Ana wants the demo moved to Tuesday",
    ),
    (
        "please run the backup before the migration",
        "Run the backup before the migration",
        "Run the migration before the backup",
        "Run the backup after the migration",
    ),
    ("you owe me 50 for the tickets", "You owe Ana 50 for the tickets", "Ana owes you 50 for the tickets"),
    ("Ben replaces Cleo on the rota", "Ben replaces Cleo", "Cleo replaces Ben", "Ben is replaced by Cleo"),
    (
        "Kannst du die Daten von Berlin nach Hamburg kopieren?",
        "Ana bittet dich, die Daten von Berlin nach Hamburg zu kopieren",
        "Ana bittet dich, die Daten von Hamburg nach Berlin zu kopieren",
    ),
]


def flaw(message, headline):
    world = World()
    item, config = world.dm("Ana", message), world.broker.config
    grounding = Grounding([item_text(item)], config.languages, world.now, config.zone)
    return grounding.flaw(headline, "", [tell([item])])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_words_may_not_change_parts(case):
    message, true, *untrue = case
    assert flaw(message, true) is None
    assert [headline for headline in untrue if flaw(message, headline) is None] == []
