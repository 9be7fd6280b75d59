"""The question, asked once for an app that may carry private messages, whether to keep its text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.intake.names import NAMELESS
from omadigest.core.intake.privacy import PrivacyPolicy
from omadigest.core.records.item import Origin
from omadigest.core.records.progress import Consent
from omadigest.core.records.vocabulary import CHAT_KINDS, AppKind, Privacy
from omadigest.core.state import State


class Consents:
    def __init__(self, state: State, config: Config) -> None:
        self._state = state
        self.config = config
        """The user's files, with the modes that apps have inherited from before an upgrade."""

    @property
    def open(self) -> list[Consent]:
        return [] if self._policy.unreadable else [each for each in self._all if each.asking]

    def recognised(self, origin: Origin) -> Origin:
        """An app that once showed itself a messenger stays one: a server's history drops the signs."""
        known = self._find(origin.app)
        if known is None or origin.app == NAMELESS or not origin.default.keeps_text:
            return origin
        return origin if known.origin.default.keeps_text else replace(origin, default=known.origin.default)

    def notice(self, origin: Origin) -> None:
        """Raises the question, if this is the first time that it applies to the app."""
        known = self._find(origin.app)
        if (known and (known.asking or not known.inherited)) or not self._is_in_question(origin):
            return
        new = Consent(origin=origin, asking=True, inherited=known.inherited if known else None)
        others = [each for each in self._all if each is not known]
        surplus = [each for each in others if not each.inherited][: -limits.CONSENTS]
        self._keep([*(each for each in others if each not in surplus), new])

    def decline(self, app: str) -> None:
        """From now on its default holds, and no more is asked."""
        known = self._find(app)
        if known is None or (known.inherited and not known.asking):
            raise NotFoundError(
                f"There is no question about “{app}”. `omadigest privacy` shows those that are open."
            )
        declined = replace(known, asking=False, inherited=None)
        self._keep(declined if each is known else each for each in self._all)

    def forget(self, doomed: Callable[[Consent], bool]) -> None:
        self._keep(each for each in self._all if not doomed(each))

    def reconfigured(self, config: Config) -> None:
        self.config = config
        if config.privacy.unreadable:
            return
        policy, state = self._policy, self._state
        if state.marks.progress.textless is None:
            self._keep(map(self._inheritance, self._heirs(state)))
        # `forget` also hands the inherited apps to the new policy, which the second test needs.
        self.forget(lambda each: policy.is_set(each.origin))
        self.forget(lambda each: self._is_settled(each.origin))
        if idle := {each.origin.app for each in self._all if each.inherited and not each.asking}:
            idle -= {origin.app for origin in _with_text(state)}
            self.forget(lambda each: each.origin.app in idle)

    def _is_settled(self, origin: Origin) -> bool:
        """By a profile, or by a carrier's mode."""
        policy = self._policy
        if policy.mode(origin) is Privacy.IGNORE:
            return True
        if policy.is_inherited(origin):
            return not policy.mode(origin).keeps_text
        return not self._is_in_question(origin)

    def _is_in_question(self, origin: Origin) -> bool:
        policy = self._policy
        app = policy.identity(origin)
        if app.default is not Privacy.COUNT or policy.is_set(origin) or policy.allow_all:
            return False
        # Under a carrier that is only counted, no answer could keep any text.
        if not all(policy.explicit.get(name, Privacy.LOCAL).keeps_text for name in app.wider_names):
            return False
        return app.profile is None or bool(app.profile.includes)

    def _heirs(self, state: State) -> Iterable[Origin]:
        """The apps with stored text that today's defaults could take it from."""
        heirs = {}
        for origin in _with_text(state):
            app = self._policy.identity(origin)
            if origin.default.keeps_text and (app.profile is None or not app.default.keeps_text):
                heirs[origin.app] = origin
        return heirs.values()

    def _inheritance(self, origin: Origin) -> Consent:
        app = self._policy.identity(origin)
        may_be_messenger = origin.kind is AppKind.PHONE or origin.kind in CHAT_KINDS
        if app.profile is None and may_be_messenger:
            origin = replace(origin, default=Privacy.COUNT)
        return Consent(origin=origin, asking=self._is_in_question(origin), inherited=app.default)

    @property
    def _policy(self) -> PrivacyPolicy:
        return self.config.privacy

    @property
    def _all(self) -> tuple[Consent, ...]:
        return self._state.marks.progress.consents

    def _find(self, app: str) -> Consent | None:
        return next((each for each in self._all if each.origin.app == app), None)

    def _keep(self, consents: Iterable[Consent]) -> None:
        """Stores them, and has the policy follow."""
        kept = tuple(consents)
        if kept != self._all:
            self._state.marks.advance(consents=kept)
        inherited = {each.origin.app: each.inherited for each in kept if each.inherited}
        if inherited != self._policy.inherited:
            self.config = replace(self.config, privacy=replace(self._policy, inherited=inherited))


def _with_text(state: State) -> Iterator[Origin]:
    yield from (item.origin for item in state.items.values() if item.privacy.keeps_text)
    for table in (state.entries, state.episodes, state.watches):
        yield from (origin for row in table.values() for origin in row.origins)
    for digest in state.digests.values():
        yield from (snapshot.origin for row in digest.rest for snapshot in row.snapshots)
