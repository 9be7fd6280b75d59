"""Carries the broker's questions to the model, and serves its set-up."""

import asyncio
import os
import time
from contextlib import suppress

from omadigest.adapters.config.packaged import model_presets
from omadigest.adapters.llm import key as keys
from omadigest.adapters.llm.endpoint import (
    ModelError,
    NotLocalError,
    ask,
    confirm_local,
    list_models,
    request_body,
)
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core import limits
from omadigest.core.documents import validated
from omadigest.core.effects import AskModel, ReviewEnded
from omadigest.core.llm.probe import PROBE, check_probe
from omadigest.core.records.question import Question
from omadigest.core.records.vocabulary import Audience, Privacy
from omadigest.core.settings.model import ModelSettings
from omadigest.core.views.items import View
from omadigest.daemon.service import Service, command

_GLANCE = 5
"""Seconds that set-up waits for a local server to say where a model runs."""


class Model(Service):
    async def start(self) -> None:
        self._asking: dict[str, asyncio.Task[None]] = {}
        self.runtime.on(AskModel, self._ask)
        self.runtime.on(ReviewEnded, self._stop_asking)
        self._looked_at: ModelSettings | None = None
        self._not_local: dict[tuple[str, str], str] = {}
        """Why the model of this address and name lost its standing as local."""
        self.reconfigured()

    def reconfigured(self) -> None:
        settings = self.broker.config.settings.model
        if settings != self._looked_at:
            self._looked_at = settings
            if settings.enabled and settings.audience is Audience.LOCAL:
                self._not_local = {}
                self.runtime.spawn(self._look_at(settings))

    async def _look_at(self, settings: ModelSettings) -> None:
        if refusal := await _why_not_local(settings):
            self._make_remote(settings, refusal)

    def _make_remote(self, settings: ModelSettings, refusal: NotLocalError) -> None:
        if settings == self.broker.config.settings.model:
            self._not_local = {(settings.url, settings.name): str(refusal)}
            # With a file that cannot be written, each request is still refused.
            with suppress(OmaDigestError):
                self._change({"local": False})

    async def _answer(self, settings: ModelSettings, question: Question) -> str:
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
            answer = await self._answer(effect.settings, effect.question)
        except OmaDigestError as error:
            self.broker.judge_failed(effect.review, str(error), self.runtime.now())
        else:
            self.broker.judged(effect.review, answer, self.runtime.now())

    def required(self) -> ModelSettings:
        settings = self.broker.config.settings.model
        if not settings.enabled:
            raise BadInputError("No model is set up. Use Settings → Model, or `omadigest model set`.")
        return settings

    @command
    def cancel_review(self) -> View:
        was_waiting = self.broker.is_judging
        self.broker.cancel_review(self.runtime.now())
        return {"cancelled": was_waiting}

    @command
    def model(self) -> View:
        config = self.broker.config
        settings, origin = config.settings.model, config.profiles.origin
        shared = [origin(app).label for app, mode in config.privacy.explicit.items() if mode is Privacy.SHARE]
        warning, not_local = "", self._not_local.get((settings.url, settings.name))
        if settings.enabled and settings.key_env and not os.environ.get(settings.key_env):
            warning = f"The variable {settings.key_env} is not set where OmaDigest runs. Set it and restart."
        elif not_local:
            warning = f"{not_local} Apps that you do not share are kept from it."
        elif settings.enabled and settings.audience is Audience.REMOTE and not shared:
            warning = "No app is shared, so this model is sent no notifications. Share apps under Privacy."
        return {
            **settings.model_dump(mode="json"),
            "enabled": settings.enabled,
            "audience": Audience.REMOTE if not_local else settings.audience,
            "seconds": settings.seconds,
            "shared_apps": sorted(shared),
            "warning": warning,
            "note": self.broker.showing.fallback if settings.enabled else "",
            "reviews_today": self.broker.reviews_today(self.runtime.now()),
            "reviews_limit": limits.REVIEWS_PER_DAY,
            "presets": model_presets(),
        }

    @command
    async def set_model(
        self,
        name: str,
        url: str | None = None,
        preset: str | None = None,
        local: bool | None = None,
        allow_http: bool = False,
        key_env: str = "",
        seconds: float | None = None,
        max_bytes: int | None = None,
    ) -> View:
        """Every consent is given anew, so none outlives the address that it was for."""
        usual = _preset(preset)
        values = {
            "url": usual.get("url", "") if url is None else url,
            "name": name,
            # A preset's word that it runs here holds only for the preset's own address.
            "local": url is None and usual.get("local", False) if local is None else local,
            "allow_http": allow_http,
            "key_env": key_env,
        }
        settings = validated(ModelSettings, values)
        if not settings.enabled:
            raise BadInputError("A model needs both an address (or a preset) and a name.")
        if settings.local and not settings.can_be_local:
            raise BadInputError(
                "Only a model that runs at a loopback address, such as 127.0.0.1, can be local. "
                "Set this one up as remote, and share the apps that it may read."
            )
        refusal = await _why_not_local(settings)
        if refusal and local:
            raise BadInputError(f"{refusal} Set it up as remote, and share the apps that it may read.")
        self._not_local = {(settings.url, settings.name): str(refusal)} if refusal else {}
        if refusal:
            settings = settings.model_copy(update={"local": False})
        changes = settings.model_dump(include=set(values))
        if seconds is not None:
            changes["local_seconds" if settings.local else "remote_seconds"] = seconds
        if max_bytes is not None or usual:
            changes["max_bytes"] = usual["max_bytes"] if max_bytes is None else max_bytes
        return self._change(changes)

    @command
    def model_off(self) -> View:
        return self._change(dict.fromkeys(("url", "name", "local", "allow_http", "key_env")))

    def _change(self, changes: View) -> View:
        self.runtime.files.set_settings({f"model.{name}": value for name, value in changes.items()})
        self.runtime.reload()
        return self.model()

    def _server(self, url: str | None, preset: str | None, **values: object) -> ModelSettings:
        """The one that is set up, or another, whose key and models are needed before it can be."""
        if url is None and preset is None:
            return self.required()
        usual, current = _preset(preset), self.broker.config.settings.model
        settings = validated(ModelSettings, {"url": usual["url"] if url is None else url, **values})
        if not settings.url:
            raise BadInputError("Give the server's address, or a preset.")
        # The keyring is left alone for a server on this machine, until a key is stored for one.
        return settings.model_copy(update={"local": True, "local_key": current.local_key})

    @command
    async def list_models(
        self, url: str | None = None, preset: str | None = None, allow_http: bool = False, key_env: str = ""
    ) -> View:
        settings = self._server(url, preset, allow_http=allow_http, key_env=key_env)
        return {"url": settings.url, "models": await list_models(settings)}

    @command
    async def set_model_key(self, key: str, url: str | None = None, preset: str | None = None) -> View:
        settings = self._server(url, preset, allow_http=True)
        if settings.key_env:
            raise BadInputError(
                f"The key is read from {settings.key_env}. Set the model up without that first."
            )
        await keys.store_key(settings, key)
        if settings.is_loopback:
            self._change({"local_key": True})
        return {"server": settings.server}

    @command
    async def forget_model_key(self, url: str | None = None, preset: str | None = None) -> View:
        settings, current = self._server(url, preset, allow_http=True), self.broker.config.settings.model
        await keys.forget_key(settings)
        if settings.is_loopback and (not current.url or current.server == settings.server):
            self._change({"local_key": None})
        return {"server": settings.server}

    @command
    async def check_model(self) -> View:
        settings, started = self.required(), time.monotonic()
        check_probe(await self._answer(settings, PROBE))
        seconds, ends = time.monotonic() - started, {}
        # A server need not have a list.
        with suppress(ModelError):
            ends = {each["name"]: each["shutdown_date"] for each in await list_models(settings)}
        return {
            "name": settings.name,
            "audience": settings.audience,
            "seconds": seconds,
            "shutdown_date": ends.get(settings.name),
        }

    @command
    def model_request(self) -> View:
        settings = self.required()
        consultation = self.broker.consultation(self.runtime.now())
        sent = {item.id for case in consultation.cases.values() for item in case.readable}
        pending = {item.id for item in self.broker.pending()}
        return {
            "url": f"{settings.url}/chat/completions",
            "body": request_body(settings, consultation.question) if sent else None,
            "items": len(sent),
            "withheld": len(pending - sent),
            "note": "" if sent else consultation.why_empty if pending else "Nothing is pending.",
        }


def _preset(preset: str | None) -> View:
    known = {each["id"]: each for each in model_presets()}
    if preset is not None and preset not in known:
        raise BadInputError(f"There is no such preset. There are: {', '.join(known)}.")
    return known.get(preset or "", {})


async def _why_not_local(settings: ModelSettings) -> NotLocalError | None:
    """An early look, which opens no keyring. A server that is silent now is asked before each request."""
    try:
        glance = settings.model_copy(update={"local_seconds": _GLANCE, "local_key": False})
        if glance.audience is Audience.LOCAL:
            await confirm_local(glance, await keys.find_key(glance))
    except NotLocalError as refusal:
        return refusal
    except OmaDigestError:
        pass
    return None
