"""The optional language model."""

from omadigest.api.base import Call, Document, shape


@shape
class PresetView:
    id: str
    label: str
    url: str
    example: str
    local: bool
    max_bytes: int


@shape
class ModelView:
    url: str
    name: str
    key_env: str
    own_settings: Document
    """The rest of [model]."""
    enabled: bool
    audience: str
    seconds: float
    shared_apps: list[str]
    warning: str
    note: str
    """Why the built-in judge took the last review."""
    reviews_today: int
    reviews_limit: int
    presets: list[PresetView]


@shape
class ModelCall(Call[ModelView]):
    pass


@shape
class SetModelCall(Call[ModelView]):
    name: str
    url: str | None = None
    preset: str | None = None
    local: bool | None = None
    allow_http: bool = False
    key_env: str = ""
    seconds: float | None = None
    max_bytes: int | None = None


@shape
class ModelOffCall(Call[ModelView]):
    pass


@shape
class OfferedModel:
    name: str
    forwarded: bool
    """It runs on another machine."""
    shutdown_date: str | None


@shape
class OfferedModels:
    url: str
    models: list[OfferedModel]


@shape
class ListModelsCall(Call[OfferedModels]):
    url: str | None = None
    preset: str | None = None
    allow_http: bool = False
    key_env: str = ""


@shape
class KeyedServer:
    server: str


@shape
class SetModelKeyCall(Call[KeyedServer]):
    key: str
    url: str | None = None
    preset: str | None = None


@shape
class ForgetModelKeyCall(Call[KeyedServer]):
    url: str | None = None
    preset: str | None = None


@shape
class CheckedModel:
    name: str
    audience: str
    seconds: float
    shutdown_date: str | None


@shape
class CheckModelCall(Call[CheckedModel]):
    pass


@shape
class UnsentRequest:
    url: str
    body: Document | None
    items: int
    withheld: int
    note: str


@shape
class ModelRequestCall(Call[UnsentRequest]):
    pass


@shape
class CancelledReview:
    cancelled: bool


@shape
class CancelReviewCall(Call[CancelledReview]):
    pass
