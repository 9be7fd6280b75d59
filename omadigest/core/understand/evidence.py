"""What a message's words add up to. The rules for intents and cues ask their questions here."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from omadigest.core.records.vocabulary import AppKind
from omadigest.core.understand import tokens
from omadigest.core.understand.languages import Languages
from omadigest.core.understand.message import Message
from omadigest.core.understand.passage import Clause, Hit, read_passage
from omadigest.core.understand.senses import Sense

CHATS = frozenset({AppKind.CHAT, AppKind.MESSENGER})
_PEOPLE = CHATS | {AppKind.MAIL, AppKind.PHONE}
_GOOD = frozenset({Sense.WORKING, Sense.SUCCESS, Sense.RECOVERED})
_BAD = frozenset({Sense.FAILURE, Sense.TROUBLE, Sense.SYMPTOM})
_TIMES = frozenset({Sense.WHEN, Sense.SOON})


class State(Enum):
    UNSAID = auto()
    FAILED = auto()
    RECOVERED = auto()
    FINISHED = auto()


class Evidence:
    def __init__(self, message: Message, languages: Languages, names: Sequence[str]) -> None:
        self.message = message
        self.passage = read_passage(f"{message.heading}\n{message.text}", languages, names)
        self.sender = read_passage(message.author, languages)
        self.has = self.passage.has
        self.automated = message.kind not in _PEOPLE or self.sender.has(Sense.ROBOT, Sense.PUBLISHER)
        self.names_user = tokens.ME in self.passage.words
        self.technical = message.has_entity or self.has(Sense.THING, Sense.CHANGE)
        self.social = self.has(Sense.SOCIAL) and not self.technical and not self.has(Sense.WORK)
        self.asks = any(map(self._asks, self.passage.clauses))
        self.state = self._state()

    @property
    def has_time(self) -> bool:
        return self.has(*_TIMES)

    @property
    def has_time_limit(self) -> bool:
        """Whether it says "by Friday", in either order."""
        return any(
            second.start - first.end <= 1
            and (
                (Sense.BY in first.senses and not _TIMES.isdisjoint(second.senses))
                or (Sense.BY in second.senses and not _TIMES.isdisjoint(first.senses))
            )
            for clause in self.passage.clauses
            for first, second in pairwise(clause.hits)
        )

    def _asks(self, clause: Clause) -> bool:
        if Sense.COURTESY in clause.senses:
            return False
        if self.automated:
            return Sense.ACTION in clause.senses
        return clause.question or not clause.senses.isdisjoint((Sense.ASK, Sense.ORDER, Sense.ACTION))

    def _state(self) -> State:
        """The last word on it wins, though "3 failed, 40 passed" is still a failure."""
        state = State.UNSAID
        for clause in self.passage.clauses:
            if clause.question:
                continue
            for hit in clause.hits:
                if self._is_failure(hit):
                    state = State.FAILED
                elif Sense.RECOVERED in hit.senses and not hit.denied:
                    state = State.RECOVERED
                elif state is State.UNSAID and self._is_finish(hit):
                    state = State.FINISHED
        return state

    def _is_failure(self, hit: Hit) -> bool:
        if hit.denied:
            return not _GOOD.isdisjoint(hit.senses) and (self.technical or self.automated)
        if Sense.TROUBLE in hit.senses:
            return self.technical or self.automated
        return Sense.FAILURE in hit.senses or (Sense.SYMPTOM in hit.senses and self.technical)

    def _is_finish(self, hit: Hit) -> bool:
        if hit.denied:
            return not _BAD.isdisjoint(hit.senses) and (self.technical or self.automated)
        return not hit.senses.isdisjoint((Sense.SUCCESS, Sense.FINISHED, Sense.READY))
