from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.core import limits
from omadigest.core.groups.grouping import Groups
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.vocabulary import Privacy

SEEDED = settings(derandomize=True, deadline=None, max_examples=200, database=None)
KEYS = ["task:A", "task:B", "gh:1", "gh:2", "url:x", "chat:c", "chat:d", "topic:t"]
HISTORIES = st.lists(st.lists(st.sampled_from(KEYS), max_size=3, unique=True).map(" ".join), max_size=10)


def item(number, keys="", at=0):
    named = keys.split()
    return Item(
        id=f"n{number}",
        at=at,
        last_at=at,
        origin=Origin(app="app", label="App"),
        privacy=Privacy.LOCAL,
        entities=tuple(key for key in named if not key.startswith(("chat:", "topic:"))),
        conversation=next((key for key in named if key.startswith("chat:")), ""),
        topic=next((key for key in named if key.startswith("topic:")), ""),
    )


def place_all(groups, history):
    """The items as a broker would store them."""
    stored = []
    for number, keys in enumerate(history):
        placement = groups.place(item(number, keys))
        placed = {"group": placement.group, "subject": placement.subject}
        stored = [replace(old, **placed) if old.group in placement.absorbed else old for old in stored]
        stored.append(replace(item(number, keys), **placed))
    return stored


@pytest.mark.parametrize(
    ("history", "pattern"),
    [
        (["task:A chat:c", "task:A chat:d", "task:B"], "aab"),
        (["chat:c", "chat:d", "chat:c"], "aba"),
        (["chat:c", "chat:c task:A", "chat:c", "chat:c task:B", "chat:c", "task:A"], "abbccb"),
        (["topic:t", "topic:t", "topic:u", "", ""], "aabcd"),
        (["topic:t task:A", "topic:t task:B"], "ab"),
        (["topic:t", "topic:t task:A", "task:A"], "aaa"),
        (["task:A", "gh:1", "task:A gh:1", "gh:1"], "aaaa"),
        (["task:A", "task:B", "task:A task:B", "task:B"], "abab"),
        (["task:B", "task:A task:B", "task:A"], "aab"),
        (["task:A", "task:B", "task:A task:B task:C", "task:C"], "abcd"),
        (["url:https://www.a.example/b", "url:http://a.example/b", "url:http://a.example/c"], "aab"),
        (["url:https://youtu.be/abc", "url:https://www.youtube.com/watch?v=abc&t=9"], "aa"),
        (["task:A url:x", "task:B url:x"], "ab"),
        (["url:x", "url:x task:A", "url:x task:B"], "aab"),
        (["url:x", "url:x task:A", "task:A", "url:x"], "aaaa"),
    ],
)
def test_what_groups(history, pattern):
    letters = {}
    stored = place_all(Groups(), history)
    assert "".join(letters.setdefault(each.group, "abcdef"[len(letters)]) for each in stored) == pattern


def test_subjects():
    stored = place_all(Groups(), ["url:x task:A chat:c", "chat:c", "chat:d", "topic:t", ""])
    assert [each.subject for each in stored] == ["task:A", "task:A", "chat:d", "topic:t", "item:n4"]


def test_a_conversation_is_not_followed_after_a_long_gap():
    groups = Groups()
    gap = limits.CONVERSATION_GAP
    first, second, third = (groups.place(item(at, "chat:c", at)) for at in (0, gap, 2 * gap + 1))
    assert first.group == second.group != third.group


def test_a_full_group_continues_under_the_same_subject():
    stored = place_all(Groups(), ["task:A chat:c"] + ["chat:c"] * (limits.GROUP_ITEMS + 1))
    assert stored[0].group == stored[-3].group != stored[-2].group == stored[-1].group
    assert {each.subject for each in stored} == {"task:A"}


@pytest.mark.parametrize("change", [{"noise": True}, {"privacy": Privacy.COUNT}])
def test_noise_and_counted_items_have_no_group(change):
    assert Groups().place(replace(item(0, "task:A"), **change)).group is None


def test_a_group_id_owes_nothing_to_text():
    assert Groups().place(item(0, "task:A")).group == Groups().place(item(0, "chat:c")).group


def test_an_item_that_changes_leaves_the_group_that_it_began():
    groups = Groups()
    _, second = place_all(groups, ["task:A", "task:A"])
    assert groups.place(item(0, "task:B")).group != second.group


@SEEDED
@given(HISTORIES, st.randoms(use_true_random=False))
def test_removing_everything_leaves_no_trace(history, random):
    groups = Groups()
    stored = place_all(groups, history)
    for each in random.sample(stored, len(stored)):
        groups.remove(each)
    assert vars(groups) == vars(Groups())


@SEEDED
@given(HISTORIES, st.sampled_from(KEYS), st.sampled_from(KEYS))
def test_a_removed_item_changes_no_later_placement(history, erased, later):
    groups, untouched = Groups(), Groups()
    place_all(groups, history)
    place_all(untouched, history)
    groups.place(item("erased", erased))
    groups.remove(item("erased", erased))
    assert groups.place(item("later", later)) == untouched.place(item("later", later))


@SEEDED
@given(HISTORIES, st.sampled_from(KEYS))
def test_restored_groups_go_on_as_before(history, later):
    groups, restored = Groups(), Groups()
    for each in place_all(groups, history):
        restored.restore(each)
    assert restored.place(item("later", later)).group == groups.place(item("later", later)).group
