"""What each field of a match asks of an item. All go by its layout and its words, not by its need."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.intake.profiles import Profiles
from omadigest.core.records.assessment import Addressee
from omadigest.core.records.item import Item
from omadigest.core.records.rule import Topic
from omadigest.core.records.vocabulary import AppKind, Cue, Intent, Source
from omadigest.core.text.passage import folded_prose
from omadigest.core.text.tokens import ME, fold

# Scripts from here on (Thai, Chinese, Japanese, Korean) do not set every word apart with spaces.
_SPACED_LETTER = r"[^\W_\u0e00-\U0010ffff]"
_REPOSITORY_SCHEMES = ("gh", "gl")
_PATTERNS = limits.RULES * 8
_FROM_ADDRESS = re.compile(r"<([\w.+-]{1,64}@[\w.-]{1,253})>")
_SOMEBODY = re.compile(r"(?<![\w.])@(?!(?:here|channel|everyone|all|room|team)\b)\w")
_REPOSITORY_TAG = re.compile(r"(?:re: )?\[[\w.-]+/[\w.-]+\]")
_TITLE_PARTS = re.compile(r"[(),\[\]]")
_TOPICS = {
    Topic.BUILDS: re.compile(r"\b(?:build|ci|pipeline|workflow|run|job|check|test)s?\b"),
    Topic.TESTS: re.compile(r"\b(?:test|spec)s?\b"),
    Topic.DEPLOYS: re.compile(r"\b(?:deploy\w*|rollouts?)\b"),
    Topic.PULL_REQUESTS: re.compile(r"\b(?:pr|mr(?= ?!)|pull request|merge request)s?\b|/pull/\d"),
    Topic.TICKETS: re.compile(r"\b(?:ticket|issue)s?\b"),
    Topic.REMINDERS: re.compile(r"\breminders?\b"),
    Topic.SOFTWARE_UPDATES: re.compile(r"\b(?:update|upgrade)s?\b"),
}


class Candidate:
    """An item as rules see it. Its text is folded only if a rule asks for it, and then once for all."""

    def __init__(self, item: Item, config: Config) -> None:
        self.item = item
        self._config = config

    @cached_property
    def text(self) -> str:
        return f"{_folded(self.item.title)}\n{_folded(self.item.body)}"

    @cached_property
    def address(self) -> str:
        """Of a mail's author, where the app shows it."""
        item = self.item
        shown = f"{item.author} <"
        at = item.body.find(shown) if item.origin.kind is AppKind.MAIL else -1
        found = _FROM_ADDRESS.match(item.body, at + len(shown) - 1) if at >= 0 else None
        return found[1].casefold() if found else item.author.casefold() if "@" in item.author else ""

    def says(self, term: str) -> bool:
        # A plain search is far quicker than a pattern that starts with a boundary, and mostly settles it.
        return _folded_term(term) in self.text and _term(term).search(self.text) is not None

    def is_about(self, entity: str) -> bool:
        """A repository covers its pull requests, a project its tickets, and a link the pages below it."""
        if any(_key(entity).match(key) for key in self.item.entities):
            return True
        scheme, _, name = entity.casefold().partition(":")
        is_repository = scheme in _REPOSITORY_SCHEMES and "#" not in name and "!" not in name
        return is_repository and name in self.text and _repository(name).search(self.text) is not None

    def is_by(self, name: str) -> bool:
        """ "Mira" covers "Mira Okafor", but not "Miranda". An address or "@example.com" covers its mail."""
        if "@" in name and "." in name:
            name = name.casefold()
            return self.address == name or (name[0] == "@" and self.address.endswith(name))
        wanted = name_words(name)
        return bool(wanted) and name_words(self.item.author)[: len(wanted)] == wanted

    def is_in(self, place: str) -> bool:
        """A name without "#" may also be a workspace or a group that a chat's title shows."""
        item, names = self.item, [self.item.place]
        if item.conversation and not place.startswith("#"):
            names += (part for part in _TITLE_PARTS.split(item.title) if part.strip() != item.author)
            names.append(item.title)
        return name_words(place) in map(name_words, filter(None, names))

    def comes_from(self, service: str) -> bool:
        item, name = self.item, "".join(name_words(service))
        if item.origin.is_named(_app_ids(self._config.profiles)(service)) or self.is_by(service):
            return True
        if item.origin.kind is not AppKind.MAIL:
            return False
        if self.address:
            domain = self.address.partition("@")[2]
            if name in re.split("[@.]", self.address)[:-1] or f".{domain}".endswith(f".{service.casefold()}"):
                return True
        # Trackers write under a colleague's name, and tag the subject.
        subject = item.heading.casefold()
        is_tagged = f"[{name}]" in subject and self._config.profiles.find(service) is not None
        return is_tagged or (name == "github" and _REPOSITORY_TAG.match(subject) is not None)

    def concerns(self, topic: Topic) -> bool:
        item = self.item
        is_calendar = item.origin.kind is AppKind.CALENDAR or item.origin.source is Source.CALENDAR
        if topic is Topic.SOFTWARE_UPDATES and (item.author or is_calendar):
            return False
        return (
            (topic is Topic.TICKETS and any(key.startswith("task:") for key in item.entities))
            or (topic is Topic.REMINDERS and (Cue.REMINDER in item.cues or is_calendar))
            or _TOPICS[topic].search(self.text) is not None
        )

    def is_direct(self, wanted: bool) -> bool:
        """What is no chat is neither a direct message nor a room's."""
        item = self.item
        return bool(item.conversation and (item.author and not item.place if wanted else item.place))

    @cached_property
    def mentions_user(self) -> bool:
        item, config = self.item, self._config
        text = f"{item.heading}\n{item.message}"
        if item.intent is Intent.MENTION or "mentioned you" in self.text:
            return True
        # A mail's greeting is no mention.
        if (item.conversation or "@" in text) and ME in folded_prose(text, config.languages, config.names):
            return True
        may_be_meant = config.names_guessed and item.facts.addressee is not Addressee.OTHER
        return may_be_meant and bool(item.conversation) and _SOMEBODY.search(text) is not None

    @property
    def is_bulk(self) -> bool:
        item = self.item
        is_newsletter = item.origin.kind is AppKind.MAIL and any(
            map(self.says, ("newsletter", "unsubscribe"))
        )
        return item.promo or is_newsletter

    def is_automated(self, wanted: bool) -> bool:
        is_bot = Cue.AUTOMATED in self.item.cues
        return is_bot if wanted else bool(self.item.author) and not (is_bot or self.is_bulk)


# Each takes one of the field's values. The cheap ones come first.
CONDITIONS: Mapping[str, Callable[[Candidate, Any], bool]] = {
    "apps": lambda candidate, app: candidate.item.origin.is_named(app),
    "sources": lambda candidate, source: candidate.item.origin.source == source,
    "intents": lambda candidate, intent: candidate.item.intent == intent,
    "urgencies": lambda candidate, urgency: candidate.item.urgency == urgency,
    "direct": Candidate.is_direct,
    "people": Candidate.is_by,
    "places": Candidate.is_in,
    "services": Candidate.comes_from,
    "bots": Candidate.is_automated,
    "bulk": lambda candidate, wanted: candidate.is_bulk == wanted,
    "entities": Candidate.is_about,
    "terms": Candidate.says,
    "all_terms": Candidate.says,
    "topics": Candidate.concerns,
    "mentions_me": lambda candidate, wanted: candidate.mentions_user == wanted,
}


@lru_cache(maxsize=_PATTERNS)
def name_words(name: str) -> tuple[str, ...]:
    """The form in which the names of people and places are compared. A name may be only an emoji."""
    return tuple(re.findall(r"[^\W_]+", fold(name)) or name.split())


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


_folded_term = lru_cache(maxsize=_PATTERNS)(_folded)


@lru_cache(maxsize=1)
def _app_ids(profiles: Profiles) -> Callable[[str], str]:
    return lru_cache(maxsize=_PATTERNS)(profiles.app_id)


@lru_cache(maxsize=_PATTERNS)
def _term(term: str) -> re.Pattern[str]:
    """Whole words, singular or plural, so that "sale" finds "Sales" but not "wholesale"."""
    folded = _folded(term)
    start = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, folded) else ""
    end = f"(?:e?s)?(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, folded[-1:]) else ""
    return re.compile(start + re.escape(folded) + end)


@lru_cache(maxsize=_PATTERNS)
def _key(entity: str) -> re.Pattern[str]:
    below = r"-\d" if entity.startswith("task:") else "[#!/?]"
    return re.compile(f"{re.escape(entity)}(?:$|{below})", re.IGNORECASE)


@lru_cache(maxsize=_PATTERNS)
def _repository(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.(?!git\b)\w)")
