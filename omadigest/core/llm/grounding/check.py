"""The checks on one entry, in the order of their flaws."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from enum import StrEnum

from omadigest.core import limits
from omadigest.core.classify.entities import find_entities
from omadigest.core.classify.meaning import understand
from omadigest.core.classify.message import Message
from omadigest.core.clock import local_day
from omadigest.core.groups.story import Story
from omadigest.core.groups.subjects import entity_label, own_subject
from omadigest.core.llm.grounding import facts, order, requests, states, words
from omadigest.core.memory.recall import Node
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue, Intent
from omadigest.core.text.languages import Languages

_SHARED_WORDS = 2


class Flaw(StrEnum):
    LINK = "a link or address that its sources lack"
    ENTITY = "a key that its sources lack"
    TIME = "a time that its sources lack"
    NUMBER = "a number that its sources lack"
    NAME = "a name that its sources lack"
    ASKER = "a request put in someone else's mouth"
    STATE = "a state that its sources contradict"
    BORROWED = "words from something that it does not cite"
    UNSUPPORTED = "a sentence that its sources do not support"
    BAIT = "wording that reads like advertising or a scam"
    OMISSION = "no word of what is needed"
    ORDER = "its sources' words in other places"


def item_text(item: Item) -> str:
    """As much as a model is shown."""
    title, body = item.title[: limits.HEADLINE_LENGTH], item.body[: limits.MODEL_TEXT_LENGTH]
    keys = (entity_label(key) for key in item.entities if not key.startswith("url:"))
    return "\n".join((item.origin.label, item.author, item.place, title, body, *keys))


def node_text(node: Node) -> str:
    names = (origin.label for origin in node.origins)
    return "\n".join((node.summary, *names, *((node.label,) if isinstance(node, Episode) else ())))


class Grounding:
    def __init__(self, shown: Iterable[str], languages: Languages, now: Instant, zone: tzinfo) -> None:
        """`shown` is every text that the model has read in this review."""
        self._shown = words.stems("\n".join(shown))
        self._languages = languages
        self._now = now
        self._zone = zone

    def flaw(
        self, headline: str, detail: str, stories: Sequence[Story], recalled: Sequence[Node] = ()
    ) -> Flaw | None:
        return next(self._flaws(headline, detail, stories, recalled), None)

    def _flaws(
        self, headline: str, detail: str, stories: Sequence[Story], recalled: Sequence[Node]
    ) -> Iterator[Flaw]:
        items = [item for story in stories for item in story.items if item.is_trusted]
        said = f"{headline}\n{detail}"
        current = "\n".join(map(item_text, items))
        past = [line for node in recalled for line in _bearing_on(node, items, words.telling(current))]
        recalled = [node for node in recalled if _is_thread(node, items)]
        source = "\n".join((current, *past))
        known = self._still_true(facts.read(source), items)
        known |= facts.OF_THE_PAST if past else facts.Facts()
        stated = facts.read(facts.without_counts(said, _counts(items, recalled)))

        yield from _unknown_facts(said, source, stated, known, items)
        own = words.vouched_for(source)
        if words.names(said) - own:
            yield Flaw.NAME
        if requests.misattributes(said, source, past, stories):
            yield Flaw.ASKER
        has_failed = _failures(recalled) > 0
        is_untrue = states.contradicts(headline, detail, stories, self._languages, failed_before=has_failed)
        is_reversed = any(words.turns_around(said, item_text(story.lead)) for story in stories)
        if is_untrue or is_reversed or words.invents_verdict(said, own):
            yield Flaw.STATE
        # This also keeps one app's words out of an entry that carries another app's privacy.
        if (words.telling(said) - own) & self._shown:
            yield Flaw.BORROWED
        if not all(words.is_supported(sentence, own) for sentence in words.sentences(said)):
            yield Flaw.UNSUPPORTED
        if words.risky(said) - own or any(map(self._is_bait, (headline, detail))):
            yield Flaw.BAIT
        if not all(requests.tells_need(said, story) for story in stories if story.needs_you(self._now)):
            yield Flaw.OMISSION
        if order.rearranges(headline, detail, items):
            yield Flaw.ORDER

    def _still_true(self, known: facts.Facts, items: Sequence[Item]) -> facts.Facts:
        """By the time a digest is read, "in 40 minutes" and yesterday's "tomorrow" are wrong."""
        events = [item.event_at for item in items if item.event_at is not None]
        if events:
            known = known.without("minute", "hour")
        if any(local_day(item.last_at, self._zone) != local_day(self._now, self._zone) for item in items):
            known = known.without("yesterday", "today", "tonight", "tomorrow")
        return known | facts.of_events(events, self._now, self._zone)

    def _is_bait(self, text: str) -> bool:
        meaning = understand(Message(text=text), self._languages, names=(), at=self._now, zone=self._zone)
        return meaning.promo or Cue.SUSPICIOUS in meaning.cues


def _unknown_facts(
    said: str, source: str, stated: facts.Facts, known: facts.Facts, items: Sequence[Item]
) -> Iterator[Flaw]:
    if not stated.addresses <= known.addresses:
        yield Flaw.LINK
    keys = {key.casefold() for item in items for key in item.entities}
    named = (key for key in find_entities(said) if not key.startswith("url:"))
    if any(key.casefold() not in keys and entity_label(key) not in source for key in named):
        yield Flaw.ENTITY
    if not all(known.has_time(time) for time in stated.times):
        yield Flaw.TIME
    if not stated.numbers <= known.numbers | known.parts:
        yield Flaw.NUMBER


def _is_thread(node: Node, items: Sequence[Item]) -> bool:
    keys = {key for item in items for key in (own_subject(item), *item.entities)}
    return isinstance(node, Episode) and not keys.isdisjoint((node.subject, *node.entities))


def _bearing_on(node: Node, items: Sequence[Item], telling: set[str]) -> list[str]:
    """Citing a memory of something else makes nothing true."""
    lines = node_text(node).splitlines()
    if _is_thread(node, items):
        return lines
    return [line for line in lines if len(words.telling(line) & telling) >= _SHARED_WORDS]


def _failures(recalled: Sequence[Node]) -> int:
    return sum(node.failures for node in recalled if isinstance(node, Episode))


def _counts(items: Sequence[Item], recalled: Sequence[Node]) -> dict[facts.Counted, set[int]]:
    """The numbers that follow from the sources without being written in them."""
    failures = sum(item.intent is Intent.FAILURE for item in items)
    return {
        facts.Counted.MESSAGES: {len(items), sum(item.repeats for item in items)},
        facts.Counted.FAILURES: {failures, _failures(recalled), failures + _failures(recalled)},
    }
