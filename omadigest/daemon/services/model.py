"""Carries the broker's questions to the model, and watches where a local one really runs."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from pydantic import JsonValue

from omadigest.adapters.llm.endpoint import ModelError, NotLocalError, ask, confirm_local
from omadigest.adapters.llm.key import Key
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core.effects import AskModel, ReviewEnded
from omadigest.core.question import Question
from omadigest.core.records.vocabulary import Audience
from omadigest.core.settings.model import ModelSettings
from omadigest.daemon.services.base import Service

_GLANCE = 5
"""Seconds that set-up waits for a local server to say where a model runs."""


class ModelService(Service):
    async def start(self) -> None:
        self._asking: dict[str, asyncio.Task[None]] = {}
        self.runtime.on(AskModel, self._ask)
        self.runtime.on(ReviewEnded, self._stop_asking)
        self._looked_at: ModelSettings | None = None
        self._not_local: dict[tuple[str, str], str] = {}
        self.reconfigured()

    def reconfigured(self) -> None:
        settings = self.broker.config.settings.model
        if settings != self._looked_at:
            self._looked_at = settings
            if settings.enabled and settings.audience is Audience.LOCAL:
                self.note_standing(settings, None)
                self.runtime.spawn(self._look_at(settings))

    def required(self) -> ModelSettings:
        settings = self.broker.config.settings.model
        if not settings.enabled:
            raise BadInputError("No model is set up. Use Settings → Model, or `omadigest model set`.")
        return settings

    def change(self, changes: Mapping[str, JsonValue]) -> None:
        self.runtime.files.set_settings({f"model.{name}": value for name, value in changes.items()})
        self.runtime.reload()

    def note_standing(self, settings: ModelSettings, refusal: NotLocalError | None) -> None:
        self._not_local = {(settings.url, settings.name): str(refusal)} if refusal else {}

    def lost_standing(self, settings: ModelSettings) -> str:
        """Why the model of this address and name no longer counts as local, if that is so."""
        return self._not_local.get((settings.url, settings.name), "")

    async def _look_at(self, settings: ModelSettings) -> None:
        if refusal := await why_not_local(settings):
            self._make_remote(settings, refusal)

    def _make_remote(self, settings: ModelSettings, refusal: NotLocalError) -> None:
        if settings == self.broker.config.settings.model:
            self.note_standing(settings, refusal)
            # With a file that cannot be written, each request is still refused.
            with suppress(OmaDigestError):
                self.change({"local": False})

    async def answer(self, settings: ModelSettings, question: Question) -> str:
        try:
            return await ask(settings, question)
        except NotLocalError as refusal:
            # Later, so that a review ends with this reason and not with a change of settings.
            asyncio.get_running_loop().call_soon(self._make_remote, settings, refusal)
            raise

    def _ask(self, effect: AskModel) -> None:
        self._asking[effect.review] = self.runtime.spawn(self._consult(effect))

    def _stop_asking(self, ended: ReviewEnded) -> None:
        if task := self._asking.pop(ended.review, None):
            task.cancel()

    async def _consult(self, effect: AskModel) -> None:
        try:
            answer = await self.answer(effect.settings, effect.question)
        except OmaDigestError as error:
            self.broker.judge_failed(effect.review, str(error), self.runtime.now())
        else:
            self.broker.judged(effect.review, answer, self.runtime.now())


async def why_not_local(settings: ModelSettings) -> NotLocalError | None:
    """An early look, which opens no keyring. A server that is silent now is asked before each request."""
    try:
        await confirm_local(settings.model_copy(update={"local_seconds": _GLANCE}), Key())
    except NotLocalError as refusal:
        return refusal
    except ModelError:
        pass
    return None
