"""The learned reader: who wrote an item to whom, what it follows, and how likely it is to need the user."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise

from omadigest.core import limits
from omadigest.core.assess import features
from omadigest.core.assess.audience import addressee_of, others_named
from omadigest.core.config import CurrentConfig
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.people.directory import Directory
from omadigest.core.people.wording import stems_of
from omadigest.core.records.assessment import Addressee, Guess, ItemFacts, Writer
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import RUN_PROGRAMS, AppKind, Cue, Intent, Source
from omadigest.core.text.passage import folded_prose
from omadigest.core.text.senses import Sense
from omadigest.core.text.tokens import ME, SOMEONE
from omadigest.core.text.weights import Features, slot

_MACHINES = RUN_PROGRAMS | {AppKind.AGENT, AppKind.SYSTEM, AppKind.CALENDAR, AppKind.MEDIA}
_WORDS_THAT_RELATE = 2
_WORTH_ASKING = -4
_BEYOND_DOUBT = 0.7
"""In log-odds. To close an ask, or to give two asks one Done, even odds are not enough."""
_TOO_SOON_TO_CHASE = 10 * limits.MINUTE


class ReaderQuestion(StrEnum):
    """The questions that it has weights for."""

    NEED = "need"
    ALERT = "alert"
    BOT = "bot"
    BULK = "bulk"
    FOLLOWS = "follows"
    SETTLES = "settles"
    BRIEF = "brief"


def is_read_by_rule(item: Item) -> bool:
    """The user's own machine, a calendar and a source say plainly what they mean."""
    return (
        item.origin.source is not Source.NOTIFICATION
        or item.origin.kind in _MACHINES
        or Cue.REMINDER in item.cues
    )


class LearnedReader:
    def __init__(self, config: CurrentConfig, inbox: Inbox, people: Directory) -> None:
        self._config = config
        self._inbox = inbox
        self._people = people
        self._asks: dict[str, frozenset[str]] = {}
        """The stems of the latest items that needed the user, by id."""

    def start_over(self, items: Iterable[Item] = ()) -> None:
        self._asks = {}
        for item in [item for item in items if item.needs_user][-limits.RECENT_ASKS :]:
            self.remember(item)

    def remember(self, ask: Item) -> None:
        self._asks[ask.id] = stems_of(ask, self._config().languages)
        if len(self._asks) > limits.RECENT_ASKS:
            del self._asks[next(iter(self._asks))]

    def recent_asks(self) -> list[Item]:
        return self._inbox.items.among(self._asks)

    def log_odds(
        self, question: ReaderQuestion, parts: Sequence[Features], earlier: Item | None = None
    ) -> float:
        """The trainer takes its examples here, and needs to know which `earlier` ask is meant."""
        return self._config().weights.log_odds(question, parts)

    def read(self, item: Item) -> tuple[ItemFacts, Guess | None]:
        if item.intent is None or is_read_by_rule(item):
            return ItemFacts(), None
        config, person = self._config(), self._people.author_of(item)
        text = f"{item.heading}\n{item.message}".strip()[: limits.READ_LENGTH]
        prose = folded_prose(text, config.languages, config.names)
        others = others_named(item, text, self._people, config.languages)
        addressee = addressee_of(item, prose, others, self._people, names_guessed=config.names_guessed)
        words, scene = features.words_of(prose), features.scene_of(item, addressee)
        if addressee is Addressee.ME and item.place and ME not in words:
            # The user has given no name, and the mention is taken for theirs.
            words = [ME if word == SOMEONE else word for word in words]
        own = [
            *features.text_parts(words, scene),
            features.naming_part(words, others, scene),
            features.ending_part(words),
            features.message_part(item, words, addressee, scene),
        ]
        before = self._inbox.before(item)
        parts = [*own, features.history_part(item, before, person, self._people.namesakes(item), scene)]
        if scene == "direct" and not (person and person.messages):
            parts.append(features.opening_part(words))
        writer = self._writer(item, scene, parts)
        need = self.log_odds(ReaderQuestion.NEED, parts)
        followed, settles = self._matter(item, own, scene, is_ask=need > 0)
        to_me = addressee is Addressee.ME or (scene == "mail" and addressee is Addressee.UNSAID)
        facts = ItemFacts(
            writer=writer,
            addressee=addressee,
            direct=writer is Writer.PERSON and to_me and not item.place,
            author_days=int((item.at - person.first_at) // limits.DAY)
            if person and person.messages
            else None,
            known=self._people.is_known(item),
            follows=followed.id if followed else "",
            matter=followed.matter if followed else "",
            pings=_pings(item, self._inbox.items.get(item.repeat_of) or followed),
        )
        guess = Guess(
            need=round(need, 2),
            alert=round(
                self.log_odds(ReaderQuestion.ALERT, [*own, features.chase_part(item, followed, scene)]), 2
            ),
            settles=settles,
            brief=need > _WORTH_ASKING and self.log_odds(ReaderQuestion.BRIEF, own) > 0,
            telling=self._telling(prose, words, scene) if need > 0 else "",
        )
        return facts, guess

    def _writer(self, item: Item, scene: str, parts: Sequence[Features]) -> Writer:
        """Chat is people unless a name says otherwise. In mail, only the wording can tell."""
        if scene != "mail" and not (scene == "direct" and item.app == "messages"):
            return Writer.BOT if scene == "service" else Writer.PERSON
        bulk, bot = self.log_odds(ReaderQuestion.BULK, parts), self.log_odds(ReaderQuestion.BOT, parts)
        if item.promo or bulk > max(0, bot):
            return Writer.BULK
        return Writer.BOT if bot > 0 or Cue.AUTOMATED in item.cues else Writer.PERSON

    def _matter(
        self, item: Item, own: Sequence[Features], scene: str, *, is_ask: bool
    ) -> tuple[Item | None, float | None]:
        """The ask that it most likely follows, and the odds that it settles that."""
        stems = stems_of(item, self._config().languages)
        pairs: list[tuple[Item, Features]] = []
        for ask in reversed(self.recent_asks()):
            shared = len(stems & self._asks[ask.id])
            is_apart = is_ask and not shared and len(stems) > 1 and _asks_anew(item, ask)
            if ask.id != item.id and _may_follow(item, ask, shared) and not is_apart:
                pairs.append((ask, features.pair_part(item, ask, shared, len(pairs), scene)))
                if len(pairs) == limits.RELATED_ASKS:
                    break
        odds = [self.log_odds(ReaderQuestion.FOLLOWS, [*own, pair], ask) for ask, pair in pairs]
        if max(odds, default=0) <= (_BEYOND_DOUBT if is_ask else 0):
            return None, None
        ask, pair = pairs[odds.index(max(odds))]
        both = _chance(max(odds)) * _chance(self.log_odds(ReaderQuestion.SETTLES, [*own, pair], ask))
        return ask, round(math.log(both / (1 - both)) - _BEYOND_DOUBT, 2)

    def _telling(self, prose: str, words: Sequence[str], scene: str) -> str:
        weights = self._config().weights
        spelled = {
            f"{first} {second}": spelling
            for first, second in pairwise(words)
            for spelling in (f"{first} {second}", first + second)
            if (first + second).isalpha() and spelling in prose
        }

        def weight(pair: str) -> float:
            return weights.log_odds(
                ReaderQuestion.NEED,
                [Features(slots=[slot(pair), slot(f"{scene}/{pair}"), *map(slot, pair.split())])],
            )

        best = max(spelled, key=weight, default="")
        return spelled[best] if best and weight(best) > 0 else ""


def _pings(item: Item, earlier: Item | None) -> int:
    """One thought in three quick messages is one ping."""
    if earlier is None or earlier.author != item.author or item.at - earlier.last_at > limits.PINGS_WITHIN:
        return 1
    is_another = item.repeat_of or item.at - earlier.last_at >= limits.PING_PAUSE
    return earlier.facts.pings + earlier.repeats - 1 + bool(is_another)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-20, min(log_odds, 20))))


def _asks_anew(item: Item, earlier: Item) -> bool:
    """For one that shares no word with the earlier ask."""
    is_soon = item.last_at - earlier.last_at < _TOO_SOON_TO_CHASE
    return item.intent in (Intent.REQUEST, Intent.REVIEW) and (is_soon or Sense.ASK in item.senses)


def _may_follow(item: Item, ask: Item, shared: int) -> bool:
    if not 0 <= item.last_at - ask.last_at <= limits.MATTER_GAP:
        return False
    same_author = (item.author or item.app) == (ask.author or ask.app)
    return features.in_one_room(item, ask) or same_author or shared >= _WORDS_THAT_RELATE
