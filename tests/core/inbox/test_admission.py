import pytest

from omadigest.core import limits
from omadigest.core.records.arrival import Notification
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Mode, Source, Urgency
from tests.support.world import START, World, entries_of


def test_an_ignored_app_leaves_nothing_not_even_a_count():
    world = World()
    before = world.everything_stored()
    world.notify("KeePassXC", "Entry requested", "bank.example wants the password")
    assert world.broker.received == 0
    assert world.everything_stored() == before


def test_a_counted_app_keeps_only_app_time_and_urgency():
    world = World()
    item = world.notify("Signal", "Teo", "results from the clinic", urgency=2)
    assert (item.app, item.at, item.urgency, item.intent) == ("signal", START, Urgency.CRITICAL, None)
    assert "clinic" not in world.everything_stored()
    assert "Teo" not in world.everything_stored()
    assert [(row["app"], row["count"]) for row in world.plus()["rest"]] == [("signal", 1)]


def test_noise_is_counted_but_neither_kept_nor_remembered():
    world = World()
    world.notify("Spotify", "Low Tide", "Orrery Kids - Salt", urgency=0)
    assert world.broker.received == 1
    assert not world.state.items
    assert not world.state.episodes


def test_an_exact_repeat_raises_the_count():
    world = World()
    for _ in range(50):
        world.notify("notify-send", "backup.service failed", "exit status 1")
    [entry] = entries_of(world.plus())
    assert (len(entry["sources"]), entry["count"], world.broker.received) == (1, 50, 50)


@pytest.mark.parametrize(
    ("gap", "is_news"), [(limits.REPEAT_WINDOW, False), (limits.REPEAT_WINDOW + 1, True)]
)
def test_a_repeat_of_something_delivered_is_news_only_after_a_pause(gap, is_news):
    world = World(Mode.BATCH)
    world.notify("notify-send", "backup.service failed")
    world.plus()
    world.wait(gap)
    world.notify("notify-send", "backup.service failed")
    assert bool(world.pending) is is_news


@pytest.mark.parametrize("digest_between", [False, True])
def test_failing_again_after_a_fix_reads_as_failing(digest_between):
    world = World(Mode.BATCH)
    for body in ("2 tests failed", "all tests passed"):
        world.notify("ci-watch", "nightly build of atlas", body)
        world.wait(20)
    if digest_between:
        world.plus()
    world.notify("ci-watch", "nightly build of atlas", "2 tests failed")
    assert [entry.intent for entry in world.open] == ["failure"]


def test_a_progress_update_changes_its_item_and_another_message_is_new():
    world = World()
    first = world.notify("syncer", "Photo library", "14 files left to upload")
    second = world.notify("syncer", "Photo library", "3 files left to upload", replaces="7")
    third = world.notify("syncer", "Photo library", "Upload failed: no space", replaces="7")
    assert second.id == first.id != third.id
    assert world.state.items[first.id].body == "3 files left to upload"


def test_replacing_is_scoped_to_the_app_and_never_merges_correspondence():
    world = World()
    world.notify("syncer", "Library", "14 files left", replaces="7")
    world.notify("other", "Library", "3 files left", replaces="7")
    for hour in (3, 4):
        world.notify("Slack", "[acme] from Mira", f"at {hour}?", replaces="7")
    assert len(world.state.items) == 4


def history(at, summary="Disk almost full", app="notify-send"):
    return Notification(app_name=app, summary=summary, hints={"urgency": 2}, at=at)


def test_history_joins_the_next_digest_without_an_alert_or_a_double():
    world = World(Mode.BATCH)
    world.notify("notify-send", "heard live")
    world.restart(after=600)
    world.notify("notify-send", "heard just now")
    missed = [history(START + 1, "heard live"), history(START + 300), history(world.now, "heard just now")]
    for _ in range(2):
        world.broker.import_history(missed, world.now)
        world.settle()
        world.restart(after=1)
    assert sorted(item.title for item in world.state.items.values()) == [
        "Disk almost full",
        "heard just now",
        "heard live",
    ]
    assert not world.alerts


def test_what_was_missed_in_a_quick_restart_is_imported_and_what_was_heard_is_not():
    world = World()
    world.notify("Electron", "heard", desktop_entry="slack")
    world.restart(after=3)
    missed = [history(START + 0.01, "heard", app="Electron"), history(START + 0.3, "missed")]
    world.broker.import_history(missed, world.now)
    assert [item.title for item in world.state.items.values()] == ["heard", "missed"]


def test_history_does_not_bring_back_the_text_of_what_was_counted():
    world = World()
    world.notify("Electron", "Teo", desktop_entry="signal-desktop")
    world.restart(after=3)
    world.broker.import_history([history(START + 0.01, "Teo", app="Electron")], world.now)
    assert [(item.app, item.title) for item in world.state.items.values()] == [("signal", "")]


@pytest.mark.parametrize("at", [START - 60, START + 1, None])
def test_forgotten_history_is_not_imported_again(at):
    world = World()
    world.broker.forget_history(world.now)
    world.settle()
    world.restart(after=60)
    world.broker.import_history([history(at)], world.now)
    assert not world.state.items


def test_a_nameless_history_entry_could_be_private_and_is_left_out():
    world = World()
    world.broker.import_history([history(START - 60, "Teo", app="")], world.now)
    assert not world.state.items


def test_a_report_with_a_known_key_is_one_item():
    world = World(Mode.BATCH)
    options = {"source": Source.GITHUB, "app": "github", "key": "thread-1"}
    first = world.report("acme/api#12 Paginate", body="review requested", **options)
    assert world.report("acme/api#12 Paginate", body="review requested", **options) is None
    assert world.report("acme/api#12 Paginate", body="new commits", **options).id == first.id
    assert [item.body for item in world.state.items.values()] == ["new commits"]


def test_a_new_ignore_rule_also_takes_what_is_waiting():
    world = World(Mode.BATCH)
    world.dm("Mira", "can you send the slides?")
    world.configure(
        rules=(Rule(id="r", name="Mute", action=RuleAction.IGNORE, match=Match(apps=("slack",))),)
    )
    world.dm("Mira", "can you send the notes?")
    assert (world.pending, world.open, world.state.rule_hits["r"]) == ([], [], 2)


def test_a_critical_failure_that_returns_after_its_fix_alerts_again():
    world = World(Mode.BATCH)
    for title in ("CI failed on acme/api#12", "CI passed on acme/api#12", "CI failed on acme/api#12"):
        world.report(title, urgency=Urgency.CRITICAL)
        world.wait(120)
    assert (len(world.alerts), [entry.intent for entry in world.open]) == (2, ["failure"])


def test_what_comes_again_after_done_is_open_again():
    world = World(Mode.FOCUS)
    world.notify("notify-send", "Disk check failed")
    world.broker.done([world.open[0].id], world.now)
    world.wait(600)
    world.notify("notify-send", "Disk check failed")
    assert [entry.count for entry in world.open] == [2]


def test_a_person_who_asks_again_is_news():
    world = World(Mode.FOCUS)
    world.dm("Mira", "can you call me?")
    world.broker.done([world.open[0].id], world.now)
    world.wait(300)
    world.dm("Mira", "can you call me?")
    assert len(world.open) == 1


@pytest.mark.parametrize("text", ["Backup failed on db{}", "Build {} failed", "Synced db{}"])
def test_another_thing_in_the_same_popup_is_not_progress(text):
    world = World(Mode.FOCUS)
    for number in (1, 2):
        world.notify("notify-send", text.format(number), replaces="7")
    assert len(world.state.items) == 2


def test_a_counted_apps_name_for_its_popup_is_not_kept():
    world = World()
    world.notify("Signal", "Teo", "hello", replaces="chat|Teo")
    assert "Teo" not in world.everything_stored()
