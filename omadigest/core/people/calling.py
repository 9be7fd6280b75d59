"""What other people seem to call the user. These are only ever offered, never assumed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from omadigest.core import limits
from omadigest.core.records.assessment import Addressee, Writer
from omadigest.core.records.item import Item
from omadigest.core.records.people import Person
from omadigest.core.text.languages import Languages
from omadigest.core.text.tokens import fold

_WORD = r"[^\W\d_]{2,20}"
_MENTION = re.compile(r"(?<![\w./@])@(?=\w[\w.-])([^\W\d_][\w-]{0,30}(?:\.\w{1,30})?)(?![\w/@-])")
_CALLED = re.compile(rf"^\W*(?:{_WORD},? ){{0,2}}({_WORD})(?=[,!])|, ({_WORD})[?!.]*$")
_GROUPS = frozenset({"here", "channel", "everyone", "all", "room", "team", "canal", "todos", "tous", "alle"})


def _called(item: Item, languages: Languages) -> Iterator[str]:
    """As in "Hi Sam," or "thanks, Sam!"."""
    for match in _CALLED.finditer(item.message[: limits.READ_LENGTH]):
        word = match[1] or match[2]
        if word.istitle() and not (languages.knows(fold(word)) or languages.is_common(fold(word))):
            yield word


def names_heard(items: Iterable[Item], people: Iterable[Person], languages: Languages) -> Counter[str]:
    """With the number of messages that use each. One @mention is enough, and a greeting has to recur."""
    # The user gets no notification of their own messages, so whoever writes is somebody else.
    others = {fold(person.name).replace(".", " ").partition(" ")[0] for person in people}
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    mentioned: set[str] = set()
    greeted: set[str] = set()
    for item in items:
        if item.facts.writer is not Writer.PERSON or item.facts.addressee is Addressee.EVERYONE:
            continue
        mentions = _MENTION.findall(item.message[: limits.READ_LENGTH])
        called = list(_called(item, languages))
        names = {fold(name): name for name in (*mentions, *called)}
        # A first word alone may as well be "Hmm".
        greeted.update(fold(name) for name in called if not item.message.startswith(name))
        mentioned.update(map(fold, mentions))
        spelling = names | spelling
        counts.update(names.keys())
    return Counter(
        {
            spelling[name]: count
            for name, count in counts.items()
            if (name in mentioned or (name in greeted and count > 1))
            and name not in _GROUPS
            and name.partition(".")[0] not in others
        }
    )
