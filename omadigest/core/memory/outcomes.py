"""What the user did with what they were shown, and the soft hints that follow from it."""

from collections import Counter
from collections.abc import Iterable

from omadigest.core.records.episode import Episode, Lean, Outcome

_VOTES = {Outcome.USEFUL: 1, Outcome.HANDOFF: 1, Outcome.NOT_USEFUL: -1, Outcome.WATCH_CANCELLED: -1}


def leanings(episodes: Iterable[Episode]) -> dict[str, Lean]:
    """By subject. One that the user is even on has none."""
    votes: Counter[str] = Counter()
    for episode in episodes:
        if episode.outcome in _VOTES and episode.subject:
            votes[episode.subject] += _VOTES[episode.outcome]
    return {subject: Lean.SURFACE if vote > 0 else Lean.DEFER for subject, vote in votes.items() if vote}


def tally(episodes: Iterable[Episode]) -> dict[Outcome, int]:
    counts = Counter(episode.outcome for episode in episodes)
    return {outcome: counts[outcome] for outcome in Outcome}
