"""Changes of the user's files, and every way to have something erased."""

from collections.abc import Callable

from omadigest.core.broker.erasure import Allowance, Erased, foresee, notice_tightening
from omadigest.core.broker.readings import Readings
from omadigest.core.config import Config
from omadigest.core.effects import Announce, SendAlert
from omadigest.core.ids import derive
from omadigest.core.llm import reasons
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.vocabulary import Privacy, Source
from omadigest.core.text.tokens import fold


def _grounds(config: Config) -> str:
    return derive("grounds", config.names, config.names_guessed, config.weights.checksum)


def _mentioning(items: list[Item], names: tuple[str, ...]) -> list[Item]:
    """No other item reads differently for a change of names, and reading them all takes seconds."""
    marks = {"@", *(fold(name).strip("@ ") for name in names)}
    texts = (fold(f"{item.title} {item.body}") for item in items)
    return [item for item, text in zip(items, texts, strict=True) if any(mark in text for mark in marks)]


class Forgetting(Readings):
    def reconfigure(self, config: Config, now: Instant) -> Erased:
        before = self.config
        self._consents.reconfigured(config)
        if not config.privacy.unreadable:
            notice_tightening(self.state, before.privacy, config.privacy)
        self._reviews.reconfigured()
        self._admission.reconfigured()
        grounds = _grounds(config)
        if grounds != self.progress.assessed_with:
            items = list(self._inbox.items.values())
            if (
                _grounds(before) == self.progress.assessed_with
                and before.weights.checksum == config.weights.checksum
            ):
                items = _mentioning(items, (*before.names, *config.names))
            self._assessor.read_again(items, self._admission.reader.reread)
            if not self.progress.assessed_with:
                # Items from before there was a list of people.
                for item in self._inbox.items.values():
                    self._people.note(item)
            self.state.marks.advance(assessed_with=grounds)
        self._ruling.take_effect(now)
        return Erased() if config.privacy.unreadable else self._erase(self.config.privacy.mode, now)

    def decline_text(self, app: str, now: Instant) -> Erased:
        """Answers the app's question with no. Unlike a mode, this leaves alone the apps that it carries."""
        was_kept = app in self.config.privacy.inherited
        self._consents.decline(app)
        if not was_kept:
            return Erased()
        self.state.wipe = True
        return self._erase(lambda origin: Privacy.COUNT if origin.app == app else None, now)

    def foresee(self, allowed: Allowance) -> Erased:
        """What would be erased. Nothing is."""
        return foresee(self.state, allowed)

    def wipe(self) -> None:
        """Has the next commit leave no copy of what was ever deleted."""
        self.state.wipe = True

    @property
    def is_wiping(self) -> bool:
        return self.state.wipe

    def forget_app(self, app: str, now: Instant) -> Erased:
        return self._forget(lambda origin: self.config.privacy.identity(origin).answers_to(app), now)

    def forget_history(self, now: Instant) -> Erased:
        """All that came from notifications."""
        self.state.days.clear()
        return self._forget(lambda origin: origin.source is Source.NOTIFICATION, now)

    def forget_all(self, now: Instant) -> Erased:
        erased = self._forget(lambda _: True, now)
        self._memory.forget(lambda _: True)
        self._people.forget(lambda _: True)
        self._consents.forget(lambda _: True)
        for name in ("digests", "decisions", "days", "rule_hits", "rule_times", "dismissals"):
            self.state.tables[name].clear()
        return erased

    def _forget(self, doomed: Callable[[Origin], bool], now: Instant) -> Erased:
        """Wipes even if nothing is retained: the log may still hold what has aged out."""
        self.state.marks.advance(forgotten_at=now)
        self.state.wipe = True
        # An inherited mode stays, as one that the user has set does.
        self._consents.forget(lambda each: doomed(each.origin) and not (each.inherited and each.asking))
        return self._erase(lambda origin: Privacy.IGNORE if doomed(origin) else None, now)

    def forget_digest(self, digest_id: str) -> Erased:
        entries, episodes = self._digests.delete(self._digests.find(digest_id))
        self._agenda.learn()
        self._reviews.drop_answer(reasons.ERASED)
        self.state.wipe = True
        return Erased(entries=entries, episodes=episodes)

    def _erase(self, allowed: Allowance, now: Instant) -> Erased:
        erased = self._erasure.erase(allowed, now)
        if erased != Erased():
            self._assessor.forget()
            self._teaching.take_effect(now)
            self._alerts.abandon()
            self._reviews.drop_answer(reasons.ERASED)
            self._agenda.learn()
            self._outbox.discard(SendAlert, Announce)
        return erased
