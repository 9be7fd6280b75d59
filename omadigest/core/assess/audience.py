"""Whom a message addresses."""

import re

from omadigest.core.people.directory import Directory
from omadigest.core.records.assessment import Addressee
from omadigest.core.records.item import Item
from omadigest.core.text.languages import Languages
from omadigest.core.text.tokens import ME, fold, split

_EVERYONE = re.compile(r"@(?:here|channel|everyone|all|room|team|canal|todos|tous|alle|所有人|全員)(?![a-z])")
_MENTION = re.compile(r"(?<![a-z0-9.])@(?!(?:link|change|call)\b)([^\W\d_]+)")
_OPENING_WORDS = 4
_HONORIFIC = re.compile(r"^\W*\w{1,4}(?:さん|様|くん|先生)")


def others_named(item: Item, text: str, people: Directory, languages: Languages) -> set[str]:
    """The first names in it of others who have written. A shop called "The Shed" makes no name of "the"."""
    capitalised = {
        fold(word) for word in text.replace(",", " ").split() if word.istitle() and item.conversation
    }
    words = set(split(fold(text))) - set(split(fold(item.author)))
    names = (word for word in words if len(word) > 2 and people.has_first_name(word))
    return {
        name for name in names if not (languages.is_common if name in capitalised else languages.knows)(name)
    }


def addressee_of(
    item: Item, prose: str, others: set[str], people: Directory, *, names_guessed: bool
) -> Addressee:
    """`prose` is its folded text, in which the user's names are a placeholder."""
    if ME in prose or (item.conversation and item.author and not item.place):
        return Addressee.ME
    if _EVERYONE.search(prose):
        return Addressee.EVERYONE
    mentioned = _MENTION.findall(prose) if item.conversation else []
    if mentioned and names_guessed and not all(map(people.has_first_name, mentioned)):
        # A chat app shows a room's message mostly because it names the user, who never writes to themselves.
        return Addressee.ME
    words = [word for word in split(prose) if word.isalpha()]
    calls_another = _HONORIFIC.match(prose) or not others.isdisjoint(words[:_OPENING_WORDS] + words[-1:])
    return Addressee.OTHER if mentioned or calls_another else Addressee.UNSAID
