"""A lesson is applied only to the items that it concerns. That must equal applying it to all."""

import random

from omadigest.core.records.people import Tier, Verdict
from omadigest.core.records.vocabulary import Mode
from tests.support import traffic
from tests.support.world import World


def test_no_item_is_left_with_an_outdated_assessment():
    world, chance = World(Mode.FOCUS), random.Random(1)
    broker, now = world.broker, world.now
    for popup in traffic.first(traffic.workdays(), 150):
        broker.receive(popup, now)
    written = [item.id for item in broker.items() if item.author]

    def correct():
        broker.correct(chance.choice(written), chance.choice(list(Verdict)), now)

    lessons = [
        *[correct] * 4,
        lambda: broker.undo(now),
        lambda: broker.delete_correction(chance.choice(broker.corrections()).id, now),
        lambda: broker.set_tier(chance.choice(broker.people()).id, Tier.MUTED, now),
        lambda: broker.forget_person(next(p.id for p in broker.people() if p.tier is Tier.MUTED), now),
    ]
    for lesson in lessons * 4:
        lesson()
        taught = broker.items()
        broker._teaching.take_effect(now)
        assert broker.items() == taught
