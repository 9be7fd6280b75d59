"""What a message's words add up to. The rules for intents and cues ask their questions here."""

from collections.abc import Sequence
from itertools import pairwise

from omadigest.core.records.vocabulary import AppKind
from omadigest.core.understand import tokens
from omadigest.core.understand.languages import Languages
from omadigest.core.understand.message import Message
from omadigest.core.understand.passage import Clause, read_passage
from omadigest.core.understand.senses import Sense
from omadigest.core.understand.states import State, state_of

_CHATS = frozenset({AppKind.CHAT, AppKind.MESSENGER})
_PEOPLE = _CHATS | {AppKind.MAIL}
_ANYONE = _PEOPLE | {AppKind.SITE, AppKind.PHONE, AppKind.UNKNOWN}
_TIMES = frozenset({Sense.WHEN, Sense.SOON})
_ASKING = frozenset({Sense.ASK, Sense.ORDER})


class Evidence:
    def __init__(self, message: Message, languages: Languages, names: Sequence[str]) -> None:
        self.message = message
        self.languages = languages
        self.passage = read_passage(message.text, languages, heading=message.heading, names=names)
        self.sender = read_passage(message.author, languages)
        self.has = self.passage.has

        self.in_chat = message.kind in _CHATS
        self.automated = message.kind not in _ANYONE or self.sender.has(Sense.ROBOT, Sense.PUBLISHER)
        self.by_person = message.kind in _PEOPLE and not self.automated
        """A site or an unknown app is neither this nor `automated`: it may carry either."""

        self.names_user = tokens.ME in self.passage.words
        self.technical = message.has_entity or self.has(Sense.THING, Sense.CHANGE)
        self.social = self.has(Sense.SOCIAL) and not (
            self.automated or self.technical or self.has(Sense.WORK)
        )
        self.asks = any(map(self._asks, self.passage.clauses))
        self.state = self._state()

    @property
    def has_time(self) -> bool:
        return self.has(*_TIMES)

    @property
    def has_time_limit(self) -> bool:
        """Whether it says "by Friday", in either order."""
        return self.has(Sense.BY) and any(
            second.start - first.end <= 1
            and Sense.BY in first.senses | second.senses
            and not _TIMES.isdisjoint(first.senses | second.senses)
            for clause in self.passage.clauses
            for first, second in pairwise(clause.hits)
        )

    @property
    def is_withdrawn(self) -> bool:
        """Whether it takes back a request or an event, and asks for nothing in its place."""
        if not self.passage.denied.isdisjoint((Sense.REVIEW, Sense.REVIEW_REQUEST, Sense.ASSIGNMENT)):
            return self.has(Sense.NO_LONGER, Sense.WITHDRAWN) and not self.asks
        return self.has(Sense.WITHDRAWN) and not self.asks and self.state is not State.FAILED

    def _asks(self, clause: Clause) -> bool:
        senses = clause.senses
        if Sense.COURTESY in senses or Sense.WITHDRAWN in senses:
            return False
        if Sense.ACTION in senses:
            return True
        if self.by_person:
            return clause.question or not _ASKING.isdisjoint(senses)
        if self.message.kind is AppKind.AGENT:
            return clause.question
        # A service's "please wait" and a headline's question ask nothing, but it may quote someone who does.
        if clause.question and not clause.in_heading and not self.automated:
            return True
        return Sense.ASK in senses and (clause.question or not self.automated or self.names_user)

    def _state(self) -> State:
        machine = not self.by_person and not self.social
        clauses = self.passage.clauses
        if self._quotes_a_title():
            clauses = [
                clause for clause in clauses if not clause.senses.isdisjoint((Sense.CLOSED, Sense.RECOVERED))
            ]
        return state_of(clauses, machine=machine, technical=self.technical)

    def _quotes_a_title(self) -> bool:
        """In "Ana commented on Crash at login", nothing has crashed just now."""
        if self.in_chat and self.by_person:
            return False
        if self.has(Sense.CLOSED):
            return self.message.has_entity or self.has(Sense.CHANGE) or self.message.kind is AppKind.TRACKER
        return self.has(Sense.ACTIVITY) and (self.message.has_entity or self.message.kind is AppKind.TRACKER)
