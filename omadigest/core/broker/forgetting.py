"""Changes of the user's files, and every way to have something erased."""

from collections.abc import Callable

from omadigest.core.broker.erasure import Allowance, Erased, foresee, notice_tightening
from omadigest.core.broker.readings import Readings
from omadigest.core.config import Config
from omadigest.core.effects import Announce, SendAlert
from omadigest.core.ids import derive
from omadigest.core.llm import reasons
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Privacy, Source


class Forgetting(Readings):
    def reconfigure(self, config: Config, now: Instant) -> Erased:
        before = self.config.privacy
        self._consents.reconfigured(config)
        if not config.privacy.unreadable:
            notice_tightening(self.state, before, config.privacy)
        self._reviews.reconfigured()
        self._admission.reconfigured()
        grounds = derive("grounds", config.names, config.names_guessed, config.weights.checksum)
        if grounds != self.progress.assessed_with:
            self._assessor.read_again(self._admission.reader.reread)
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
