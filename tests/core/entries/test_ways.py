"""The way from an entry to its source. The messages are invented."""

import tomllib
from collections import Counter
from datetime import UTC

import pytest

from benchmarks.days import DAYS
from omadigest.adapters.config.files import ConfigFiles
from omadigest.core import limits
from omadigest.core.entries.ways import Reach
from omadigest.core.records.people import Verdict
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.fixtures import parse_fixture
from omadigest.core.replay.runs import replay
from tests.support.world import World

REVIEW = "[acme/api] Add retries (PR #491)\n@mirachen requested your review on: acme/api#491"
WORK = "can you send me the contract?"


def ways(world):
    (entry,) = world.open
    return [(way.via, way.target, way.label) for way in world.broker.ways(entry)]


def site(world, host, summary, body):
    return world.notify("Google Chrome", summary, f"{host}\n\n{body}", desktop_entry="google-chrome")


class Everything(Reach):
    def can_invoke(self, _item_id):
        return True

    def server_with_list(self):
        return "swaync"


def test_the_ways_come_in_order():
    world = World()
    world.broker.reach_through(Everything())
    site(world, "app.slack.com", "Mira", "can you review acme/api#491? Notes: https://docs.example.org/a")
    assert [(via, label) for via, _, label in ways(world)] == [
        ("action", "Open in Slack"),
        ("link", "Open on docs.example.org"),
        ("link", "Open on github.com"),
        ("link", "Open on app.slack.com"),
        ("app", "Open Google Chrome"),
        ("list", "Show notifications"),
    ]


@pytest.mark.parametrize("forge", ["https://github.com", "https://git.acme.example"])
def test_a_review_that_came_by_mail_opens_on_the_configured_forge(forge):
    world = World(sources={"github": {"url": forge}})
    site(world, "mail.google.com", "Mira Chen", REVIEW)
    assert [target for _, target, _ in ways(world)[:2]] == [
        f"{forge}/acme/api/pull/491",
        "https://mail.google.com/",
    ]


def test_a_page_opens_its_site():
    world = World()
    site(world, "acme.pagerduty.com", "Incident #4312 triggered", "Checkout error rate above 5%")
    assert ways(world)[0] == ("link", "https://acme.pagerduty.com/", "Open on acme.pagerduty.com")


def test_the_way_outlives_the_notification():
    world = World()
    site(world, "mail.google.com", "Mira Chen", REVIEW)
    before = ways(world)
    world.wait(limits.ITEM_AGE + limits.DAY)
    assert (world.broker.items(), ways(world)) == ([], before)


def test_bait_gets_no_link_and_no_action():
    world = World()
    world.broker.reach_through(Everything())
    bait = "Your account is suspended. Verify your password now at https://login.example.net/acme/api#4"
    item = site(world, "login.example.net", "Security alert", bait)
    assert not item.is_trusted
    world.broker.correct(item.id, Verdict.NEEDS_ME, world.now)
    assert [via for via, _, _ in ways(world)] == ["app", "list"]


def test_a_script_is_never_run_again():
    world = World()
    world.notify("notify-send", "Backup failed", "The disk is full", urgency=2)
    assert ways(world) == []


def ways_of_days(every):
    readers = tomllib.loads((DAYS / "readers.toml").read_text("utf-8"))
    natural = [
        reader for reader, about in readers.items() if not (about.get("held_out") or about.get("drill"))
    ]
    found = Counter()
    for reader in natural[::every]:
        config = ConfigFiles(None, None).load(names=[readers[reader]["name"]], allow_all=True)
        result = replay(parse_fixture((DAYS / f"{reader}.jsonl").read_bytes(), UTC), config, Mode.OBSERVE)
        told = [
            entry for digest in result.digests for section in digest.sections for entry in section.entries
        ]
        found.update({entry.id: entry.go.via for entry in (*told, *result.open) if entry.needs_you}.values())
    return found


def test_nine_in_ten_entries_of_labelled_days_have_a_way():
    """A replay takes a sender to be installed, and no popup to be alive."""
    found = ways_of_days(every=12)
    assert found.total() > 200
    assert found["none"] <= found.total() / 10, found
