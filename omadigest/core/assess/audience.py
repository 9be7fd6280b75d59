"""Whom a message addresses."""

import re

from omadigest.core.people.directory import Directory
from omadigest.core.records.assessment import Addressee
from omadigest.core.records.item import Item
from omadigest.core.text.tokens import ME, fold, split

_EVERYONE = re.compile(r"@(?:here|channel|everyone|all|room|team|canal|todos|tous|alle|所有人|全員)(?![a-z])")
_MENTION = re.compile(r"(?<![a-z0-9.])@(?!(?:link|change|call)\b)([^\W\d_]+)")
_OPENING_WORDS = 4
_HONORIFIC = re.compile(r"^\W*\w{1,4}(?:さん|様|くん|先生)")


def addressee_of(item: Item, prose: str, people: Directory, *, names_guessed: bool) -> Addressee:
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
    called = (word for word in words[:_OPENING_WORDS] + words[-1:] if word not in fold(item.author))
    calls_another = _HONORIFIC.match(prose) or any(
        len(word) > 2 and people.has_first_name(word) for word in called
    )
    return Addressee.OTHER if mentioned or calls_another else Addressee.UNSAID
