"""The [model] section."""

from pydantic import Field

from omadigest.core import limits
from omadigest.core.records.vocabulary import Audience
from omadigest.core.settings.section import Section


class ModelSettings(Section):
    url: str = Field(default="", description="An OpenAI-compatible endpoint. Empty means no model.")
    name: str = Field(default="", description="The model's name there.")
    max_groups: int = Field(
        default=limits.MODEL_GROUPS, ge=1, le=limits.MODEL_GROUPS, description="Groups in one review."
    )
    max_items: int = Field(
        default=limits.MODEL_ITEMS, ge=1, le=limits.MODEL_ITEMS, description="Items in one review."
    )
    max_bytes: int = Field(
        default=limits.MODEL_BYTES, ge=512, le=limits.MODEL_BYTES, description="Evidence in one review."
    )

    @property
    def enabled(self) -> bool:
        return bool(self.url and self.name)

    @property
    def audience(self) -> Audience:
        return Audience.REMOTE
