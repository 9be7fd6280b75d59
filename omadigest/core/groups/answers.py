"""What a later item does to those that needed the user. Closing one wrongly is worse than leaving it open."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from omadigest.core.groups.generic import telling_words
from omadigest.core.groups.sameness import are_apart, match
from omadigest.core.records.assessment import Writer
from omadigest.core.records.item import Item, Stage, ThingKind
from omadigest.core.records.vocabulary import Cue, Intent, Source
from omadigest.core.text.tokens import fold

# One thing has one state, so a newer item of these kinds stands for the older. Two questions stay two.
_STATES = frozenset(Intent) - {Intent.REQUEST, Intent.MENTION}
_SETTLING = frozenset({Cue.WITHDRAWN, Cue.RECOVERED})
_ENDING = frozenset({Cue.CLOSED, Cue.RECOVERED})
_BROKEN = frozenset({Intent.FAILURE, Intent.SYSTEM})
# A question about a ticket is not answered by closing the ticket.
_OUTLASTING = frozenset({Intent.REQUEST, Intent.MENTION, Intent.MEETING})
# A host such as db2, or a path that opens the message.
_IDENTIFIER = re.compile(r"^/[\w/.-]+|\b[a-z]{2,}-?\d{1,3}\b")
# Tools and people use these for one and the same thing.
_CHECKS = re.compile(r"\b(?:ci|check|build|test|pipeline|workflow|run|job)s?\b")
_SURELY_SETTLES = 4.0  # in log-odds
_INTERJECTIONS = frozenset({"ah", "oh", "ach", "ahh", "oops", "ups", "哥", "姐", "啊", "哈"})
_STEM = 5
_COMPARED = 400


class Answer(Enum):
    RESOLVES = auto()
    SUPERSEDES = auto()


def may_answer(item: Item) -> bool:
    """Most items answer nothing, and need not be compared with any ask."""
    if item.thing and (item.needs_user or item.stage is not Stage.RAISED):
        return True
    if item.needs_user:
        return bool(item.repeat_of) or (item.intent in _STATES and bool(item.entities or item.topic))
    return _reads_as_settling(item)


def _reads_as_settling(item: Item) -> bool:
    settles = item.intent is Intent.COMPLETION or not item.cues.isdisjoint(_SETTLING)
    return settles and item.is_trusted


def answers(later: Item, asks: Iterable[Item]) -> tuple[Answer, list[Item]]:
    """Which of the asks on its subject a later item answers, and how."""
    earlier = [ask for ask in asks if ask.id != later.id and ask.last_at <= later.last_at]
    if not (earlier and may_answer(later)):
        return Answer.RESOLVES, []
    if later.needs_user:
        return Answer.SUPERSEDES, [ask for ask in earlier if _restates(later, ask)]
    told = {ask.id: ask for ask in earlier if _share_a_state(later, ask)}
    others = [ask for ask in earlier if ask.id not in told] if _reads_as_settling(later) else []
    named = [ask for ask in told.values() if _moves_on(later, ask)]
    named += [ask for ask in others if _is_same_thing(later, ask) and _ends(later, ask)]
    return Answer.RESOLVES, named or _answered_in_passing(later, others)


def is_answered(ask: Item, laters: Iterable[Item]) -> bool:
    return any(answers(later, [ask])[1] for later in laters)


def is_about_another_thing(later: Item, ask: Item) -> bool:
    """ "The wifi is fixed" says nothing of a failed deploy."""
    if (
        ask.intent is Intent.REVIEW
        and Cue.CLOSED not in later.cues
        and _CHECKS.search(" ".join(later.concern))
    ):
        return True
    if later.thing and ask.thing and later.thing.kind is ask.thing.kind:
        is_over = later.stage is Stage.ENDED or later.thing.kind is ThingKind.CHANGE
        return not is_over or (later.subject != ask.subject and are_apart(later.thing, ask.thing))
    if later.entities and ask.entities and set(later.entities).isdisjoint(ask.entities):
        return True
    if _surely_settles(later, ask):
        return False
    names_its_thing = (
        later.facts.writer is not Writer.PERSON or _is_broken(ask) or Cue.WITHDRAWN in later.cues
    )
    return names_its_thing and not (_concerns(later, ask) or _repeats_its_words(later, ask))


def _surely_settles(later: Item, ask: Item) -> bool:
    """A service words all its news alike, and its all-clear does not do the work that came of the trouble."""
    if later.facts.writer is not Writer.PERSON and (later.author == ask.author or ask.due is not None):
        return False
    return later.guess is not None and (later.guess.settles or 0) > _SURELY_SETTLES


def _repeats_its_words(later: Item, ask: Item) -> bool:
    """In "Completed: Fieldnote SOW. All parties have signed", the parties are not what it is about."""
    own, others = (
        telling_words(f"{each.heading} {each.message}"[:_COMPARED].casefold()) for each in (later, ask)
    )
    return sum(len(word) >= _STEM for word in own & others) > 1


def _share_a_state(later: Item, ask: Item) -> bool:
    """Whether their things decide. A change also has questions and checks, which a merge need not end."""
    if not (later.thing and ask.thing) or later.thing.kind is not ask.thing.kind:
        return False
    if later.thing.kind is ThingKind.CHANGE:
        return later.stage is Stage.ENDED and ask.intent not in _OUTLASTING
    return True


def _moves_on(later: Item, ask: Item) -> bool:
    """The meetings of a series share a subject. Any other thing has one to itself."""
    if later.thing is None or ask.thing is None or later.thing.kind is not ThingKind.MEETING:
        return later.stage is Stage.ENDED
    is_off = later.stage in (Stage.ENDED, Stage.MOVED) or later.thing.starts != ask.thing.starts
    return is_off and later.stage is not Stage.RAISED and bool(match(later.thing, ask.thing))


def _is_same_thing(first: Item, second: Item) -> bool:
    """More than being in one conversation."""
    if first.repeat_of == second.id:
        return True
    if first.origin.source is second.origin.source is Source.CALENDAR and first.key and second.key:
        return first.key == second.key
    if first.entities and second.entities:
        return not set(first.entities).isdisjoint(second.entities)
    if not first.topic or first.topic != second.topic:
        return False
    own, others = (set(_IDENTIFIER.findall(item.message[:_COMPARED])) for item in (first, second))
    return not (own and others and own.isdisjoint(others))


def _restates(later: Item, ask: Item) -> bool:
    if later.thing and _share_a_state(later, ask):
        if later.thing.kind is not ThingKind.MEETING:
            # "Still digging into #12" must not take the place of the page that says what #12 is.
            name = ask.thing.name if ask.thing else ()
            return later.stage is not Stage.TAKEN and not (name and set(name).isdisjoint(later.thing.name))
        if _moves_on(later, ask):
            return True
        # Each source of a meeting keeps its own reminder.
        if later.app != ask.app or later.stage is Stage.ENDED:
            return False
    if later.intent is not ask.intent or not _is_same_thing(later, ask):
        return False
    return ask.intent is not Intent.FAILURE or not later.entities or _concerns(later, ask)


def _ends(later: Item, ask: Item) -> bool:
    if Cue.WITHDRAWN in later.cues:
        return True
    if not _is_broken(ask):
        if later.origin.source is ask.origin.source is Source.PUSH and later.topic == ask.topic != "":
            return True
        return Cue.CLOSED in later.cues and ask.intent not in _OUTLASTING
    if not later.cues.isdisjoint(_ENDING):
        return True
    # A person who finished something near a failure has not thereby fixed it, and neither has another check.
    by_machine = not later.conversation or Cue.AUTOMATED in later.cues
    return by_machine and (not later.entities or _concerns(later, ask))


def _answered_in_passing(later: Item, asks: list[Item]) -> list[Item]:
    """In a conversation, "fixed" and "never mind" mean the last thing that fits."""
    fitting = [
        ask
        for ask in sorted(asks, key=lambda ask: ask.last_at)
        if later.conversation and not (later.entities and ask.entities) and _concerns(later, ask)
    ]
    if Cue.WITHDRAWN in later.cues:
        return [ask for ask in fitting if ask.author and ask.author == later.author][-1:]
    broken = [ask for ask in fitting if _is_broken(ask) and Cue.RECOVERED in later.cues]
    return [ask for ask in broken if later.concern or _concerns(ask, broken[-1])]


def _is_broken(ask: Item) -> bool:
    return ask.intent in _BROKEN or ask.is_critical


def _concerns(item: Item, other: Item) -> bool:
    """Whether what the item is said of, if anything, occurs in the other."""
    keys = " ".join(item.entities).lower()
    words = [word for word in item.concern if word not in keys and word not in _INTERJECTIONS]
    text = fold(f"{other.heading} {other.message}"[:_COMPARED])
    are_checks = _CHECKS.search(" ".join(words)) and _CHECKS.search(text)
    return not words or bool(are_checks) or any(word[:_STEM] in text for word in words)
