"""Which asks an item settles, beyond those that its story shows."""

import re
from collections.abc import Sequence

from omadigest.core import limits
from omadigest.core.classify.thing_words import INCIDENT_ROOM, words_of
from omadigest.core.groups.answers import is_about_another_thing
from omadigest.core.groups.sameness import match
from omadigest.core.records.assessment import Need
from omadigest.core.records.item import Item, Stage, ThingKind
from omadigest.core.records.vocabulary import CHAT_KINDS, AppKind, Cue, Intent
from omadigest.core.text.senses import Sense
from omadigest.core.text.tokens import fold

_UPROAR = 15 * limits.MINUTE
_SAME_BREATH = 2 * limits.MINUTE
_TELLING_NUMBER = 3
# "Write the postmortem by Friday" outlasts the incident, and "add 2207 to the notes" the merge.
_WORK = frozenset({Intent.ASSIGNMENT, Intent.DEADLINE})


def calls_off(item: Item, group: Sequence[Item]) -> bool:
    """Whether it cancels a meeting on the list. That takes an entry away, and asks for none in its place."""
    thing = item.thing
    if thing is None or (thing.kind, thing.stage) != (ThingKind.MEETING, Stage.ENDED):
        return False
    return any(
        each.needs_user and each.event_at and each.thing and match(thing, each.thing) for each in group
    )


def by_its_words(item: Item, asks: Sequence[Item]) -> list[Item]:
    """As the learned reader has it. It may take two incidents for one matter, so only one of them ends."""
    if not item.settles:
        return []
    further = item.guess.settles_too if item.guess else ()
    matters = {item.matter, *(ask.matter for ask in asks if ask.id in further)}
    own = [ask for ask in asks if ask.matter in matters and not is_about_another_thing(item, ask)]
    own = [ask for ask in own if not _signs_off(item, ask)]
    if item.origin.kind not in (*CHAT_KINDS, AppKind.MAIL) and item.stage is not Stage.ENDED:
        # A forge or a pager says plainly when its thing is over.
        own = [ask for ask in own if not ask.thing]
    things = [ask for ask in own if ask.thing]
    meant = next((ask for ask in things if ask.id == item.facts.follows), things[-1] if things else None)
    return [ask for ask in own if not ask.thing or (meant and ask.subject == meant.subject)]


def _signs_off(item: Item, ask: Item) -> bool:
    """A "thanks!" in the same breath as the ask is said in advance."""
    only_thanks = Sense.THANKS in item.senses and item.cues.isdisjoint({Cue.WITHDRAWN, Cue.RECOVERED})
    return only_thanks and item.author == ask.author and item.at - ask.last_at < _SAME_BREATH


def by_its_thing(item: Item, group: Sequence[Item], asks: Sequence[Item]) -> list[Item]:
    """People chase a review and call for help in an outage. That ends with the merge, or the recovery."""
    thing = item.thing
    if thing is None or thing.stage is not Stage.ENDED:
        return []
    told = [each for each in group if each.thing and each.thing.kind is thing.kind and each.id != item.id]
    ended = max((each.last_at for each in told if each.thing and each.thing.stage is Stage.ENDED), default=0)
    raised = [each for each in told if each.last_at > ended]
    talk = [ask for ask in asks if ask.conversation and not ask.thing and ask.intent not in _WORK]
    talk = [ask for ask in talk if raised and ask.at >= raised[0].at - 2 * limits.MINUTE]
    if thing.kind is ThingKind.CHANGE:
        return [ask for ask in talk if _names(ask, thing.number) and ask.intent is not Intent.REQUEST]
    if thing.kind is not ThingKind.INCIDENT or not raised:
        return []
    # While another incident is on, a call for help may be about that one.
    is_alone = not any(
        ask.thing and ask.thing.kind is thing.kind and abs(ask.at - raised[0].at) <= _UPROAR
        for ask in asks
        if ask.subject != item.subject
    )
    name = {word for each in raised if each.thing for word in each.thing.name}
    return [
        ask
        for ask in talk
        if (_names(ask, thing.number) and ask.intent is not Intent.REQUEST)
        or (ask.at - raised[0].at <= _UPROAR and _is_uproar(ask, name, is_alone=is_alone))
    ]


def _names(ask: Item, number: str) -> bool:
    said = re.findall(r"(?<![\d.,:$€£])\d+(?![\d%]|[.,:]\d)", ask.message[: limits.READ_LENGTH])
    return len(number) >= _TELLING_NUMBER and number in said and not ask.entities


def _is_uproar(ask: Item, name: set[str], *, is_alone: bool) -> bool:
    is_alarm = ask.assessment.need is Need.ALERT or ask.intent is Intent.FAILURE
    is_about_it = not name.isdisjoint(words_of(fold(ask.message[: limits.READ_LENGTH])))
    return is_alarm and is_alone and (is_about_it or INCIDENT_ROOM.search(fold(ask.place)) is not None)
