"""Privacy, and what is stored."""

from omadigest.api.base import Call, shape
from omadigest.api.questions import QuestionView


@shape
class AppPrivacy:
    app: str
    label: str
    mode: str
    default: str
    explicit: bool
    items: int
    warning: str


@shape
class PrivacyMeaning:
    mode: str
    meaning: str


@shape
class PrivacyView:
    apps: list[AppPrivacy]
    modes: list[PrivacyMeaning]
    questions: list[QuestionView]


@shape
class PrivacyCall(Call[PrivacyView]):
    pass


@shape
class ErasedCounts:
    items: int
    entries: int
    episodes: int
    watches: int
    people: int
    corrections: int


@shape
class ErasureView:
    erased: ErasedCounts
    deleted_files: list[str]
    """Damaged databases."""
    set_aside: list[str]
    """Those that are left."""


@shape
class ForgetCall(Call[ErasureView]):
    app: str | None = None
    history: bool = False
    digest: str | None = None
    all: bool = False


@shape
class DeclinedText(ErasureView):
    app: str


@shape
class DeclineTextCall(Call[DeclinedText]):
    app: str


@shape
class ChangedPrivacy(ErasureView):
    app: str
    mode: str
    warning: str


@shape
class SetPrivacyCall(Call[ChangedPrivacy]):
    app: str
    mode: str
    dry_run: bool = False


@shape
class StoreView:
    name: str
    count: int
    limit: int
    days: int


@shape
class StorageView:
    folder: str
    config_folder: str
    bytes: int
    stores: list[StoreView]


@shape
class StorageCall(Call[StorageView]):
    pass
