"""Which asks are left after a run of messages, with and without digests in between."""

import pytest

from omadigest.core.records.vocabulary import Mode
from tests.support.world import World


def room(author, text):
    """What is broken needs the user here only if they are named, or a change is."""
    return "Slack", "[acme] in #alerts", f"{author}: {text}"


def dm(text):
    return "Slack", "[acme] from Mira", text


def script(text):
    return "notify-send", "Nightly backup", text


@pytest.mark.parametrize("digests", [False, True])
@pytest.mark.parametrize(
    ("notifications", "left"),
    [
        (
            [
                room("Mira", "@sam checkout API is down"),
                room("Bo", "@sam search indexer is down"),
                room("Bo", "search indexer is back up"),
            ],
            [0],
        ),
        ([room("Mira", "@sam the prod deploy failed"), room("Bo", "office wifi is fixed")], [0]),
        ([room("Mira", "@sam the prod deploy failed"), room("Bo", "deploy is fixed")], []),
        ([room("Mira", "@sam checkout API is down"), room("Bo", "looks like everything is back up")], []),
        (
            [
                room("Mira", "@sam checkout API is down"),
                room("Bo", "@sam search indexer is down"),
                room("Bo", "fixed"),
            ],
            [0],
        ),
        ([room("Mira", "Le déploiement a planté"), room("Mira", "C'est reparti, plus aucune erreur")], []),
        ([script("/home failed"), script("/srv failed"), script("/etc completed successfully")], [0, 1]),
        ([script("failed on db1"), script("failed on db2"), script("completed on db1")], [1]),
        ([script("failed: repository is locked"), script("Snapshot finished, 12 GB written")], []),
        ([script("failed: no space"), script("failed: no route to host")], [1]),
        ([room("GitHub", "Build for PAY-311 failed"), room("GitHub", "Lint for PAY-311 passed")], [0]),
        (
            [room("GitHub", "CI failed on acme/api#12"), room("GitHub", "all checks passed on acme/api#12")],
            [],
        ),
        ([room("GitHub", "Lint failed on acme/api#12"), room("GitHub", "acme/api#12 was merged")], []),
        ([dm("can you approve my form?"), dm("could you send the deck?"), dm("never mind, found it")], [0]),
        ([dm("can you send me the signed contract?"), dm("never mind the coffee, machine is fixed")], [0]),
        (
            [
                dm("can you review the draft?"),
                dm("could you send the deck?"),
                dm("no need to review the draft anymore"),
            ],
            [1],
        ),
        ([room("Mira", "@sam can you send the deck?"), room("Bo", "never mind")], [0]),
    ],
)
def test_only_what_was_answered_closes(notifications, left, digests):
    world, ids = World(Mode.FOCUS), []
    for notification in notifications:
        ids.append(world.notify(*notification).id)
        if digests:
            world.plus()
        world.wait(2 * 3600)
    assert sorted(ids.index(ask) for entry in world.open for ask in entry.asks) == left
