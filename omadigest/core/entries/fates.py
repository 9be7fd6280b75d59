"""What became of a popup, and whether that says that the user has read it."""

from enum import Enum, auto

from omadigest.core import limits
from omadigest.core.config import CurrentConfig
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import EntryEvent
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.vocabulary import CORRESPONDENCE, Cue, Intent


class Fate(Enum):
    CLICKED = auto()
    REPLIED = auto()
    WITHDRAWN = auto()  # by its own app
    CLOSED = auto()  # It expired, or was dismissed, held or cleared. Servers do not tell these apart.
    ABANDONED = auto()  # its app has quit


class Fates:
    def __init__(self, config: CurrentConfig) -> None:
        self._config = config
        self._closed_at: dict[str, Instant] = {}
        self._withdrawn: dict[str, tuple[str, Instant]] = {}
        """By item, its sender and when the withdrawal will be believed."""

    def meaning(self, item: Item, fate: Fate, now: Instant) -> EntryEvent | None:
        """What it says at once. A withdrawal is kept for `take_believed`."""
        self._closed_at = {key: at for key, at in self._closed_at.items() if _is_echo(at, now)}
        if fate is Fate.CLOSED:
            self._closed_at[item.id] = now
        elif fate is Fate.ABANDONED:  # Apps take all their popups along when they quit.
            self._withdrawn.pop(item.id, None)
        elif fate is Fate.WITHDRAWN and self._may_mean_read(item, now):
            self._withdrawn[item.id] = (_sender(item.origin), now + limits.WITHDRAWAL_WAIT)
        return {Fate.CLICKED: EntryEvent.READ, Fate.REPLIED: EntryEvent.REPLIED}.get(fate)

    def _may_mean_read(self, item: Item, now: Instant) -> bool:
        profile = self._config().profiles.named(_sender(item.origin))
        is_early = now - item.last_at < limits.WITHDRAWAL_EARLIEST
        return bool(profile and profile.withdraws_when_read) and not (is_early or item.id in self._closed_at)

    def popup_from(self, origin: Origin, now: Instant) -> None:
        """What its sender has just withdrawn only made room for it."""
        self._withdrawn = {
            key: (sender, at)
            for key, (sender, at) in self._withdrawn.items()
            if sender != _sender(origin) or at <= now
        }

    def take_believed(self, now: Instant) -> list[str]:
        believed = [key for key, (_, at) in self._withdrawn.items() if at <= now]
        for key in believed:
            del self._withdrawn[key]
        return believed

    @property
    def next_belief(self) -> Instant | None:
        return min((at for _, at in self._withdrawn.values()), default=None)


def is_settled_by_replacement(ask: Item, new: Item) -> bool:
    """A chat app puts each message in the place of the last, whatever the two are about."""
    is_success = new.intent is Intent.COMPLETION or Cue.RECOVERED in new.cues
    is_of_another = bool(ask.entities and new.entities) and set(ask.entities).isdisjoint(new.entities)
    is_its_own = new.app == ask.app and new.origin.kind not in CORRESPONDENCE and not is_of_another
    return ask.needs_user and is_success and is_its_own and new.is_trusted and not new.needs_user


def _sender(origin: Origin) -> str:
    """A browser or a phone relay closes popups by its own habits, not by those of what it carries."""
    return origin.via or origin.app


def _is_echo(closed_at: Instant, now: Instant) -> bool:
    """Some apps answer the closing of a popup by withdrawing it."""
    return 0 <= now - closed_at < limits.WITHDRAWAL_WAIT
