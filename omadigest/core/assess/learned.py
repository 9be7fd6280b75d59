"""The learned reader: who wrote an item to whom, what it follows, and how likely it is to need the user."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise

from omadigest.core import limits
from omadigest.core.assess import features
from omadigest.core.assess.audience import addressee_of, others_named
from omadigest.core.assess.kinship import in_one_room, kin_of, pings_of
from omadigest.core.config import CurrentConfig
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.people.directory import Directory
from omadigest.core.people.wording import stems_of
from omadigest.core.records.assessment import Addressee, Guess, ItemFacts, Writer
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import RUN_PROGRAMS, AppKind, Cue, Source
from omadigest.core.text.passage import folded_prose
from omadigest.core.text.tokens import ME, SOMEONE
from omadigest.core.text.weights import Features, slot

_MACHINES = RUN_PROGRAMS | {AppKind.AGENT, AppKind.SYSTEM, AppKind.CALENDAR, AppKind.MEDIA}
_PROMO_BONUS = 3
_WORTH_ASKING = -4
_BEYOND_DOUBT = 0.7
"""In log-odds. To close an ask, or to give two asks one Done, even odds are not enough."""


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
        matters = self._matters(item, own, scene, is_ask=need > 0)
        followed, settles = matters[0] if matters else (None, None)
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
            pings=pings_of(item, self._inbox.items.get(item.repeat_of) or followed),
        )
        guess = Guess(
            need=round(need, 2),
            alert=round(
                self.log_odds(ReaderQuestion.ALERT, [*own, features.chase_part(item, followed, scene)]), 2
            ),
            settles=settles,
            settles_too=tuple(
                ask.id
                for ask, odds in matters[1:]
                if odds > _BEYOND_DOUBT and not in_one_room(ask, matters[0][0])
            ),
            brief=need > _WORTH_ASKING and self.log_odds(ReaderQuestion.BRIEF, own) > 0,
            telling=self._telling(prose, words, scene) if need > 0 else "",
        )
        return facts, guess

    def _writer(self, item: Item, scene: str, parts: Sequence[Features]) -> Writer:
        """Chat is people unless a name says otherwise. In mail, only the wording can tell."""
        if scene != "mail" and not (scene == "direct" and item.app == "messages"):
            return Writer.BOT if scene == "service" else Writer.PERSON
        bulk, bot = self.log_odds(ReaderQuestion.BULK, parts), self.log_odds(ReaderQuestion.BOT, parts)
        if bulk + _PROMO_BONUS * item.promo > max(0, bot):
            return Writer.BULK
        return Writer.BOT if bot > 0 or Cue.AUTOMATED in item.cues else Writer.PERSON

    def _matters(
        self, item: Item, own: Sequence[Features], scene: str, *, is_ask: bool
    ) -> list[tuple[Item, float]]:
        """The asks that it follows, the likeliest first, each with the odds that it settles that."""
        asks = ((ask, self._asks[ask.id]) for ask in reversed(self.recent_asks()))
        found = []
        for kin in kin_of(item, stems_of(item, self._config().languages), asks, is_ask=is_ask):
            parts = [*own, features.pair_part(item, kin, scene)]
            odds = self.log_odds(ReaderQuestion.FOLLOWS, parts, kin.ask)
            if odds > (_BEYOND_DOUBT if is_ask else 0):
                both = _chance(odds) * _chance(self.log_odds(ReaderQuestion.SETTLES, parts, kin.ask))
                found.append((odds, kin.ask, round(math.log(both / (1 - both)) - _BEYOND_DOUBT, 2)))
        return [(ask, settles) for _, ask, settles in sorted(found, key=lambda each: -each[0])]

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


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-20, min(log_odds, 20))))
