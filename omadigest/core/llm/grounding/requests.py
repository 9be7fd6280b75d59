"""Whether an entry tells what is asked, and has the right person ask it."""

import re
from collections.abc import Sequence, Set

from omadigest.core import limits
from omadigest.core.groups.story import Story
from omadigest.core.groups.subjects import entity_label
from omadigest.core.llm.grounding import facts, words
from omadigest.core.llm.grounding.vocabulary import ASKING_WORDS
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Intent

# A bare "needs" or "wants" is as often said of a thing: "Postgres needs a restart".
_ASKER = re.compile(
    r"\b(?P<who>[^\W\d_]+)(?: (?:is|has|had|also|still))* "
    r"(?:ask(?:s|ed|ing)|request(?:s|ed|ing)|invite[sd]|assigned|(?:needs|wants|mentioned)(?= your?\b))\b"
)
_CLAUSE_END = re.compile(r"[.!,;:]\s|(?<=\?)|\n")
_SHORTEST_CONTENT_WORD = 4


def misattributes(said: str, source: str, past: Sequence[str], stories: Sequence[Story]) -> bool:
    """Whoever is said to ask wrote a request, asks in the sources' own words, or is recalled."""
    if not any(story.asks for story in stories):
        return False
    requests = [item for story in stories for item in story.items if item.intent is not Intent.UPDATE]
    senders = (f"{item.origin.label}\n{item.author or item.title}" for item in requests)
    allowed = words.stems("\n".join((*senders, *past))) - {"you"}
    allowed |= {words.stem(found["who"]) for found in _ASKER.finditer(source)}
    people = words.names(source) | {"you"}
    named = {found["who"] for found in _ASKER.finditer(said)}
    return any(words.stem(who) in people - allowed for who in named if who.istitle() or who == "you")


def tells_need(said: str, story: Story) -> bool:
    """Naming the sender is not enough, or small talk could stand in for a request."""
    ask = story.lead
    titles = (item.heading for item in story.items if not set(item.entities).isdisjoint(ask.entities))
    about = "\n".join((ask.heading, _message(ask), *titles, *map(entity_label, ask.entities)))
    wanted = words.telling(about) - words.stems(ask.author)
    has_number = not facts.read(said).numbers.isdisjoint(facts.read(about).parts)
    told, asked = words.stems(said), words.stems(about)
    # A request can be made almost wholly of plain words.
    is_quoted = 2 * len(asked & told) >= len(asked)
    is_on_topic = not wanted or has_number or is_quoted or not wanted.isdisjoint(told)
    return is_on_topic and (ask.intent not in (Intent.REQUEST, Intent.REVIEW) or _tells_question(told, ask))


def _tells_question(told: Set[str], ask: Item) -> bool:
    """Nor can what leads up to a question stand in for it."""
    questions = words.stems(" ".join(each for each in _CLAUSE_END.split(_message(ask)) if each.endswith("?")))
    asked = {word for word in questions if len(word) >= _SHORTEST_CONTENT_WORD or not word.isascii()}
    return not asked or not told.isdisjoint(asked | words.stems(ASKING_WORDS))


def _message(item: Item) -> str:
    return item.message[: limits.MODEL_TEXT_LENGTH]
