"""Matters in the layouts of real services, each beside neighbours that must stay open."""

from pathlib import Path

import pytest

from omadigest.core.limits import MINUTE
from omadigest.core.records.vocabulary import Mode
from tests.support.world import World

MATTERS = Path(__file__).with_name("matters.txt").read_text().strip().split("\n\n")[1:]


def send(world, route, sender, text):
    match route:
        case "direct":
            return world.dm(sender, text)
        case "app":
            return world.notify(sender, text)
        case "phone":
            return world.notify("KDE Connect", sender, text, x_kde_origin_name="Pixel")
        case "text":
            return send(world, "phone", "Messages", f"{sender}: {text}")
        case "mail":
            return send(world, "mail.google.com", sender, text)
    if route.startswith("#"):
        return world.say(route[1:], sender, text)
    return world.notify("Google Chrome", sender, f"{route}\n\n{text}")


@pytest.mark.parametrize("digested", [False, True])
@pytest.mark.parametrize("matter", MATTERS, ids=range(len(MATTERS)))
def test_a_matter_closes_and_its_neighbours_stay_open(matter, digested):
    world = World(Mode.BATCH)
    world.set_privacy("messages", "local")
    sent = []
    for line in matter.splitlines():
        item = send(world, *line[2:].replace("\\n", "\n").split(" | ", 2))
        sent.append((line, item))
        if digested:
            world.plus()
        world.wait(MINUTE)
    waiting = {ask for entry in world.open for ask in entry.asks}
    judged = [(line, item) for line, item in sent if line[0] != "."]
    assert [line for line, item in judged if not item.needs_user] == []
    assert [line for line, item in judged if (item.id in waiting) != (line[0] == "+")] == []
