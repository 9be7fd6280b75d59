"""Why the built-in judge decided although a model is set up. These go into the status and the ledger."""

from collections import Counter
from collections.abc import Iterable

from omadigest.core import limits
from omadigest.core.settings.model import ModelSettings

CANCELLED = "The wait for the model was cancelled."
ERASED = "Text was erased while the model was working, so its answer was dropped."
PRIVACY_CHANGED = "Privacy changed while the model was working, so its answer was dropped."
MODEL_CHANGED = "The model's settings changed while it was working, so its answer was dropped."
URGENT = "Something was too urgent to wait for the model."
OVER_BUDGET = (
    f"Automatic reviews by the model are limited to {limits.REVIEWS_PER_DAY} a day, "
    f"{limits.REVIEW_GAP} s apart."
)
NOTHING_SHARED = "The model is remote, and none of this came from an app that you share."
NOTHING_TRUSTED = "There was only advertising, bait or counted apps, which a model is never shown."
NOTHING_FITS = (
    "Nothing here fits within the model's limits. "
    "Let it read more text (the setting model.max_bytes) or more notifications (model.max_items) at a time."
)


def too_slow(settings: ModelSettings) -> str:
    return f"The model did not answer within {settings.seconds:g} s."


def corrected(corrections: Iterable[str]) -> str:
    counts = Counter(corrections).items()
    return "; ".join(what if count == 1 else f"{what} ({count} times)" for what, count in counts).capitalize()
