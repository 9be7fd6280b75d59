"""Everything that the user's files and the packaged data tell the core."""

from collections.abc import Callable
from datetime import tzinfo
from typing import TypeAlias

from omadigest.core.intake.privacy import PrivacyPolicy
from omadigest.core.intake.profiles import Profiles
from omadigest.core.intake.secrets.wording import Wording
from omadigest.core.intake.signs import Signs
from omadigest.core.records.base import record
from omadigest.core.records.rule import Rule
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Source
from omadigest.core.settings.general import Settings
from omadigest.core.text.languages import Languages
from omadigest.core.text.weights import Weights


@record
class Config:
    settings: Settings
    privacy: PrivacyPolicy
    profiles: Profiles
    languages: Languages
    secrets: Wording
    signs: Signs
    names: tuple[str, ...]
    """What people call the user."""
    names_guessed: bool
    """The user has given none, so `names` is only the login name."""
    weights: Weights
    rules: tuple[Rule, ...]
    """Oldest first."""
    templates: tuple[Template, ...]
    zone: tzinfo

    @property
    def sources(self) -> tuple[Source, ...]:
        """Those that can bring items now. Only the ones with settings can be off."""
        switched_off = {name for name, section in self.settings.sources if not section.enabled}
        return tuple(source for source in Source if source not in switched_off)


CurrentConfig: TypeAlias = Callable[[], Config]
"""For a part that outlives a change of the user's files."""
