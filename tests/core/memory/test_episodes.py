from pydantic import TypeAdapter

from omadigest.core import limits
from omadigest.core.limits import DAY, HOUR
from omadigest.core.memory.episodes import stored_size
from omadigest.core.records.episode import Episode
from omadigest.core.records.vocabulary import Mode
from tests.support.world import World, entries_of


def evidence(world):
    return [episode for episode in world.state.episodes.values() if episode.kind == "evidence"]


def test_one_evidence_episode_for_each_subject_and_day():
    world = World(Mode.FOCUS)
    for text in ("checks failed on acme/api#12", "oh no", "looking"):
        world.say("backend", "Mira", text)
    world.wait(DAY)
    world.say("ci", "Bo", "acme/api#12 was merged")
    assert [(episode.label, episode.count) for episode in evidence(world)] == [
        ("acme/api#12", 3),
        ("acme/api#12", 1),
    ]
    assert evidence(world)[0].summary == "Mira: checks failed on acme/api#12"


def test_idle_chatter_goes_first_and_what_mattered_lasts_weeks():
    world = World(Mode.FOCUS)
    world.notify("notify-send", "backup.service failed")
    for day in range(21):
        for room in range(40):
            world.say(f"room{room}", "Bo", f"nice weather on day {day}")
        world.wait(DAY)
    assert len(world.state.episodes) == limits.EPISODES
    assert evidence(world)[0].summary == "backup.service failed"


def test_one_apps_flood_of_failures_does_not_push_memory_out():
    world = World(Mode.FOCUS)
    world.dm("Mira", "can you approve my form?")
    for number in range(1, limits.EPISODES + 2):
        world.notify("syncer", f"Upload {number} failed")
    assert len(evidence(world)) == 1 + limits.EPISODES_PER_APP_DAY + 1
    assert sum(episode.count for episode in evidence(world)) == limits.EPISODES + 2


def test_memory_stays_within_its_bytes(monkeypatch):
    monkeypatch.setattr(limits, "EPISODE_BYTES", limits.EPISODE_BYTES // 6)
    world = World(Mode.FOCUS)
    for day in range(2):
        for person in range(40):
            for line in range(3):
                world.dm(f"P{person}", f"can you check {day}-{line}? " + "確認" * 150)
        world.wait(DAY)
    dump = TypeAdapter(Episode).dump_json
    episodes = world.state.episodes.values()
    assert all(len(dump(each, exclude_defaults=True)) <= stored_size(each) for each in episodes)
    assert all(len(each.summary) <= limits.SUMMARY_LENGTH for each in episodes)
    assert limits.EPISODE_BYTES - 4096 < sum(map(stored_size, episodes)) <= limits.EPISODE_BYTES


def test_a_recurring_failure_is_counted_from_memory():
    world = World(Mode.FOCUS)
    details = []
    for wait in (DAY, HOUR, 8 * DAY, 0):
        world.notify("notify-send", "backup.service failed")
        details.append(entries_of(world.plus())[0]["detail"])
        world.wait(wait)
    assert details == ["", "Second failure in a week.", "Third failure in a week.", ""]


def test_again_makes_the_broker_look_the_subject_up():
    world = World(Mode.FOCUS)
    world.say("eng", "Mira", "PAY-311 shipped on Friday")
    world.plus()
    world.wait(2 * DAY)
    world.dm("Bo", "the customer asked again about PAY-311, can you answer?")
    assert "Before: Mira: PAY-311 shipped on Friday" in entries_of(world.plus())[0]["detail"]
