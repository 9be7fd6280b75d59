"""Setting up the optional language model."""

import os
import time
from contextlib import suppress

from omadigest.adapters.config.packaged import model_presets
from omadigest.adapters.llm import key as keys
from omadigest.adapters.llm.endpoint import ModelError, list_models, request_body
from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.api.model import (
    CancelledReview,
    CancelReviewCall,
    CheckedModel,
    CheckModelCall,
    ForgetModelKeyCall,
    KeyedServer,
    ListModelsCall,
    ModelCall,
    ModelOffCall,
    ModelRequestCall,
    ModelView,
    OfferedModel,
    OfferedModels,
    PresetView,
    SetModelCall,
    SetModelKeyCall,
    UnsentRequest,
)
from omadigest.core import limits
from omadigest.core.documents import validated
from omadigest.core.llm.probe import PROBE, check_probe
from omadigest.core.records.vocabulary import Audience, Privacy
from omadigest.core.settings.model import ModelSettings
from omadigest.daemon.methods.base import Methods, method
from omadigest.daemon.services.model import why_not_local


class ModelMethods(Methods):
    @method
    def cancel_review(self, call: CancelReviewCall) -> CancelledReview:
        was_waiting = self.broker.is_judging
        self.broker.cancel_review(self.now)
        return CancelledReview(cancelled=was_waiting)

    @method
    def model(self, call: ModelCall) -> ModelView:
        config = self.broker.config
        settings, origin = config.settings.model, config.profiles.origin
        shared = [origin(app).label for app, mode in config.privacy.explicit.items() if mode is Privacy.SHARE]
        warning, not_local = "", self.services.model.lost_standing(settings)
        if settings.enabled and settings.key_env and not os.environ.get(settings.key_env):
            warning = f"The variable {settings.key_env} is not set where OmaDigest runs. Set it and restart."
        elif not_local:
            warning = f"{not_local} Apps that you do not share are kept from it."
        elif settings.enabled and settings.audience is Audience.REMOTE and not shared:
            warning = "No app is shared, so this model is sent no notifications. Share apps under Privacy."
        return ModelView(
            url=settings.url,
            name=settings.name,
            key_env=settings.key_env,
            own_settings=settings.model_dump(mode="json"),
            enabled=settings.enabled,
            audience=Audience.REMOTE if not_local else settings.audience,
            seconds=settings.seconds,
            shared_apps=sorted(shared),
            warning=warning,
            note=self.broker.showing.fallback if settings.enabled else "",
            reviews_today=self.broker.reviews_today(self.now),
            reviews_limit=limits.REVIEWS_PER_DAY,
            presets=_presets(),
        )

    @method
    async def set_model(self, call: SetModelCall) -> ModelView:
        """Every consent is given anew, so none outlives the address that it was for."""
        preset = _preset(call.preset)
        # A preset's word that it runs here holds only for the preset's own address.
        url, local = (preset.url, preset.local) if preset and call.url is None else (call.url or "", False)
        values = {
            "url": url,
            "name": call.name,
            "local": local if call.local is None else call.local,
            "allow_http": call.allow_http,
            "key_env": call.key_env,
        }
        settings = validated(ModelSettings, values)
        if not settings.enabled:
            raise BadInputError("A model needs both an address (or a preset) and a name.")
        if settings.local and not settings.can_be_local:
            raise BadInputError(
                "Only a model that runs at a loopback address, such as 127.0.0.1, can be local. "
                "Set this one up as remote, and share the apps that it may read."
            )
        refusal = await why_not_local(settings)
        if refusal and call.local:
            raise BadInputError(f"{refusal} Set it up as remote, and share the apps that it may read.")
        self.services.model.note_standing(settings, refusal)
        if refusal:
            settings = settings.model_copy(update={"local": False})
        changes = settings.model_dump(include=set(values))
        if call.seconds is not None:
            changes["local_seconds" if settings.local else "remote_seconds"] = call.seconds
        if call.max_bytes is not None:
            changes["max_bytes"] = call.max_bytes
        elif preset:
            changes["max_bytes"] = preset.max_bytes
        self.services.model.change(changes)
        return self.model(ModelCall())

    @method
    def model_off(self, call: ModelOffCall) -> ModelView:
        self.services.model.change(dict.fromkeys(("url", "name", "local", "allow_http", "key_env")))
        return self.model(ModelCall())

    def _server(self, url: str | None, preset: str | None, **values: object) -> ModelSettings:
        """The one that is set up, or another, whose key and models are needed before it can be."""
        if url is None and preset is None:
            return self.services.model.required()
        usual, current = _preset(preset), self.broker.config.settings.model
        settings = validated(ModelSettings, {"url": usual.url if usual and url is None else url, **values})
        if not settings.url:
            raise BadInputError("Give the server's address, or a preset.")
        # The keyring is left alone for a server on this machine, until a key is stored for one.
        return settings.model_copy(update={"local": True, "local_key": current.local_key})

    @method
    async def list_models(self, call: ListModelsCall) -> OfferedModels:
        settings = self._server(call.url, call.preset, allow_http=call.allow_http, key_env=call.key_env)
        return OfferedModels(url=settings.url, models=await _offered(settings))

    @method
    async def set_key(self, call: SetModelKeyCall) -> KeyedServer:
        settings = self._server(call.url, call.preset, allow_http=True)
        if settings.key_env:
            raise BadInputError(
                f"The key is read from {settings.key_env}. Set the model up without that first."
            )
        await keys.store_key(settings, call.key)
        if settings.is_loopback:
            self.services.model.change({"local_key": True})
        return KeyedServer(server=settings.server)

    @method
    async def forget_key(self, call: ForgetModelKeyCall) -> KeyedServer:
        settings = self._server(call.url, call.preset, allow_http=True)
        current = self.broker.config.settings.model
        await keys.forget_key(settings)
        if settings.is_loopback and (not current.url or current.server == settings.server):
            self.services.model.change({"local_key": None})
        return KeyedServer(server=settings.server)

    @method
    async def check(self, call: CheckModelCall) -> CheckedModel:
        settings, started = self.services.model.required(), time.monotonic()
        check_probe(await self.services.model.answer(settings, PROBE))
        seconds, ends = time.monotonic() - started, {}
        # A server need not have a list.
        with suppress(ModelError):
            ends = {each.name: each.shutdown_date for each in await _offered(settings)}
        return CheckedModel(
            name=settings.name,
            audience=settings.audience,
            seconds=seconds,
            shutdown_date=ends.get(settings.name),
        )

    @method
    def request(self, call: ModelRequestCall) -> UnsentRequest:
        settings = self.services.model.required()
        consultation = self.broker.consultation(self.now)
        sent = {item.id for case in consultation.cases.values() for item in case.readable}
        pending = {item.id for item in self.broker.pending()}
        return UnsentRequest(
            url=f"{settings.url}/chat/completions",
            body=request_body(settings, consultation.question) if sent else None,
            items=len(sent),
            withheld=len(pending - sent),
            note="" if sent else consultation.why_empty if pending else "Nothing is pending.",
        )


async def _offered(settings: ModelSettings) -> list[OfferedModel]:
    return [OfferedModel(**each) for each in await list_models(settings)]


def _presets() -> list[PresetView]:
    return [PresetView(**each) for each in model_presets()]


def _preset(name: str | None) -> PresetView | None:
    known = {each.id: each for each in _presets()}
    if name is not None and name not in known:
        raise NotFoundError(f"There is no such preset. There are: {', '.join(known)}.")
    return known.get(name or "")
