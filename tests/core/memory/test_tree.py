import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.ids import derive
from omadigest.core.memory.tree import SummaryTree
from omadigest.core.records.episode import Episode, EpisodeKind
from tests.support.world import START


def episodes(ages):
    return [
        Episode(
            id=derive("episode", number),
            at=START - age,
            kind=EpisodeKind.EVIDENCE,
            subject=f"s{number}",
            label="",
            summary=f"thing {number}",
            sources=(),
            origins=(),
        )
        for number, age in enumerate(ages)
    ]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(-limits.DAY, limits.EPISODE_AGE) | st.just(0), max_size=120))
def test_the_cover_spans_everything_and_zoom_reaches_each_episode_once(ages):
    tree = SummaryTree(episodes(ages))
    spans, leaves = tree.cover(START), []
    assert len(spans) == min(len(ages), limits.COVER_NODES)
    while spans:
        span = spans.pop()
        if span.episodes == 1:
            leaves.append(span.summary)
        else:
            newer, older = tree.zoom(span.id)
            assert (newer.episodes + older.episodes, older.end <= newer.start) == (span.episodes, True)
            spans += [newer, older]
    assert sorted(leaves) == sorted(episode.summary for episode in episodes(ages))


def test_spans_are_small_for_today_and_large_for_last_month():
    cover = SummaryTree(episodes(range(0, 60 * limits.DAY, 3 * limits.HOUR))).cover(START)
    assert cover[0].episodes <= 2
    assert max(span.episodes for span in cover if START - span.end > 20 * limits.DAY) >= 30


def test_a_span_can_still_be_opened_after_memory_has_changed():
    ages = range(0, 60 * limits.DAY, 3 * limits.HOUR)
    span = max(SummaryTree(episodes(ages)).cover(START), key=lambda span: span.episodes)
    halves = SummaryTree(episodes([*ages, -5, -60])).zoom(span.id)
    assert sum(half.episodes for half in halves) == span.episodes


@pytest.mark.parametrize("span", ["", "span_1-0", "span_zz-1", "span_1-99999"])
def test_an_unknown_span_is_refused(span):
    with pytest.raises(BadInputError, match="no span"):
        SummaryTree(episodes([1, 2])).zoom(span)
