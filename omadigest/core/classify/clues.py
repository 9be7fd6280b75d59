"""What a message's words add up to. The rules for intents and cues ask their questions here."""

import re
from collections.abc import Sequence
from functools import lru_cache

from omadigest.core.classify.message import Message
from omadigest.core.classify.states import Condition, state_of
from omadigest.core.records.vocabulary import CHAT_KINDS, CORRESPONDENCE, AppKind
from omadigest.core.text import tokens
from omadigest.core.text.languages import Languages
from omadigest.core.text.passage import Clause, read_passage
from omadigest.core.text.senses import Sense

_ANYONE = CORRESPONDENCE | {AppKind.SITE, AppKind.PHONE, AppKind.UNKNOWN}
_TIMES = frozenset({Sense.WHEN, Sense.SOON})
# A ticket's or a change's title, as trackers and their mails write it, or a reply's subject.
_TICKET = re.compile(r"\W{0,3}(?:\w{1,12}\] \(?)?[A-Z][A-Z0-9]{1,9}-\d|.*\((?:\w{1,12} )?[#!]\d+\)$")
_REPLY = re.compile(r"(?:re|aw|res|回复|答复) ?[:：]", re.IGNORECASE)
_LIST = re.compile(r"(?:\w{2,3}: ?){0,4}\[(?!ext)", re.IGNORECASE)
_BRAND = re.compile(r"The .*|[A-Za-z][a-z]{2,}[A-Z]\w*|\w+\.[a-z]{2,3}|\w+ (?:at|from|@) [A-Z].*")
_FULL_NAME = re.compile(r"(?:\w{2,4}\. )?[^\W\d_]+,?(?:[ '-][^\W\d_]+){1,2}")
_ENDINGS = frozenset({Sense.CLOSED, Sense.RECOVERED})
# A title names a thing. Only these senses in it can be a tracker's own news, or say what the thing is.
_BESIDE_A_TITLE = frozenset(
    {Sense.ASSIGNMENT, Sense.DELEGATED, Sense.MENTION, Sense.REVIEW_REQUEST, Sense.ACTIVITY, Sense.DEADLINE}
    | {Sense.CLOSED, Sense.APPROVED, Sense.RECOVERED, Sense.YOU, Sense.THING, Sense.CHANGE}
)
_AFFILIATION = re.compile(r" [(|]")
_ASKING = frozenset({Sense.ASK, Sense.ORDER})
# The same few people write all day.
_read_sender = lru_cache(maxsize=128)(read_passage)


class Clues:
    def __init__(self, message: Message, languages: Languages, names: Sequence[str]) -> None:
        self.message = message
        self.languages = languages
        self.passage = read_passage(message.text, languages, heading=message.heading, names=names)
        self.is_ticket = bool(_TICKET.match(message.heading))
        if self.is_ticket and message.text:
            self.passage.narrow_heading(_BESIDE_A_TITLE)
        # "Ana (Support)" is a person, and "Support" a service.
        self.sender = _read_sender(_AFFILIATION.split(message.author)[0], languages)
        self.has = self.passage.has

        self.in_chat = message.kind in CHAT_KINDS
        if self.in_chat and self.sender.has(Sense.IMMINENT):
            self.passage.senses.add(Sense.IMMINENT)  # "Ana started the meeting" stands where a sender would
        self.from_a_publisher = message.kind is not AppKind.CHAT and self.sender.has(Sense.PUBLISHER)
        self.automated = message.kind not in _ANYONE or self.sender.has(Sense.ROBOT) or self.from_a_publisher
        self.by_person = message.kind in CORRESPONDENCE and not self.automated
        """A site or an unknown app is neither this nor `automated`: it may carry either."""

        self.is_reply = bool(message.text and _REPLY.match(message.heading))
        self.names_user = tokens.ME in self.passage.words
        self.technical = message.has_entity or self.has(Sense.THING, Sense.CHANGE)
        self._asking = [clause for clause in self.passage.clauses if self._asks(clause)]
        self.asks = bool(self._asking)
        self.social = self._is_in_a_lounge() or self._is_social()
        self.state = Condition.UNSAID if self.social else self._state()

    def has_together(self, *senses: Sense) -> bool:
        return any(clause.senses.issuperset(senses) for clause in self.passage.clauses)

    def asks_for(self, sense: Sense) -> bool:
        return any(sense in clause.senses for clause in self._asking)

    @property
    def from_a_brand(self) -> bool:
        """Whether the sender is spelled as no person is, and is no service that people work with."""
        if self.message.kind in (AppKind.SITE, AppKind.PHONE):
            return not self.message.author
        return bool(_BRAND.fullmatch(self.message.author)) and not self.sender.has(Sense.ROBOT)

    @property
    def is_personal(self) -> bool:
        """Whether one person wrote it to the user, rather than to a room, a list or a ticket."""
        if not self.by_person or self.is_ticket:
            return False
        if self.in_chat:
            return self.message.direct or self.names_user
        is_named = _FULL_NAME.fullmatch(self.message.author) and not self.sender.has(Sense.OFFICE)
        return bool(self.is_reply or is_named) and not _LIST.match(self.message.heading)

    @property
    def is_news(self) -> bool:
        """A site's headline about the world: "Talks fail as deadline passes"."""
        is_ours = self.technical or self.names_user or self.has(Sense.YOU, Sense.WHEN, Sense.SOON)
        return self.message.kind in (AppKind.SITE, AppKind.PHONE) and not (is_ours or self.message.author)

    @property
    def has_time(self) -> bool:
        return self.has(*_TIMES)

    @property
    def has_time_limit(self) -> bool:
        """Whether it says "by Friday", in either order."""
        if not self.has(Sense.BY):
            return False
        timed = [hit for clause in self.passage.clauses for hit in clause.hits if hit.senses & _TIMES]
        beside = {place for hit in timed for place in range(hit.start - 1, hit.end + 1)}
        return any(
            Sense.BY in hit.senses and not beside.isdisjoint((hit.start, hit.end - 1))
            for clause in self.passage.clauses
            for hit in clause.hits
        )

    @property
    def is_withdrawn(self) -> bool:
        """Whether it takes back a request or an event, and asks for nothing in its place."""
        if self.automated and self.has(Sense.REVIEW_REQUEST, Sense.ASSIGNMENT):
            return False  # "cancelled" is then part of a title
        if not self.passage.denied.isdisjoint((Sense.REVIEW, Sense.REVIEW_REQUEST, Sense.ASSIGNMENT)):
            return self.has(Sense.NO_LONGER, Sense.WITHDRAWN) and not self.asks
        return self.has(Sense.WITHDRAWN) and not self.asks and self.state is not Condition.FAILED

    def _asks(self, clause: Clause) -> bool:
        senses = clause.senses
        if Sense.COURTESY in senses or Sense.WITHDRAWN in senses or (clause.in_heading and self.is_reply):
            return False
        if Sense.ACTION in senses:
            return Sense.CLOSED not in senses
        if self.by_person:
            return clause.question or not _ASKING.isdisjoint(senses)
        if self.message.kind is AppKind.AGENT:
            return clause.question
        if self.message.kind is AppKind.CHAT and self.message.direct and Sense.ORDER in senses:
            return True  # a bot's reminder
        # A service's "please wait" and a headline's question ask nothing, but it may quote someone who does.
        if clause.question and not clause.in_heading and (not self.automated or self.has(Sense.ACTIVITY)):
            return True
        return Sense.ASK in senses and (clause.question or not self.automated or self.names_user)

    def _is_in_a_lounge(self) -> bool:
        if not (self.in_chat and self.by_person and self.message.place) or self.names_user:
            return False
        return _read_sender(self.message.place, self.languages).has(Sense.LOUNGE)

    def _is_social(self) -> bool:
        """A favour stays one when a reason is added: "can you cover my shift? my kid has a match"."""
        if not self.has(Sense.SOCIAL) or self.automated or self.technical or self.has(Sense.WORK):
            return False
        favours = [clause for clause in self._asking if Sense.ASK in clause.senses]
        return not favours or any(Sense.SOCIAL in clause.senses for clause in favours)

    def _state(self) -> Condition:
        clauses = self.passage.clauses
        if self._reports_activity():
            clauses = [clause for clause in clauses if not _ENDINGS.isdisjoint(clause.senses)]
        elif self.is_reply or (self.message.text and self.is_ticket):
            ended = _ENDINGS if self.automated else frozenset()
            clauses = [clause for clause in clauses if not clause.in_heading or ended & clause.senses]
        return state_of(clauses, machine=not (self.by_person or self.is_news), technical=self.technical)

    def _reports_activity(self) -> bool:
        """In "Ana commented on Crash at login", nothing has crashed just now."""
        if self.in_chat and self.by_person:
            return False
        is_tracked = self.message.has_entity or self.has(Sense.CHANGE) or self.message.kind is AppKind.TRACKER
        return is_tracked and self.has(Sense.CLOSED, Sense.ACTIVITY)
