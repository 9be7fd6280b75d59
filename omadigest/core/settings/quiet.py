"""The [quiet] section."""

from pydantic import Field

from omadigest.core.records.vocabulary import Live
from omadigest.core.settings.section import SettingsTable


class QuietSettings(SettingsTable):
    pass_through: tuple[Live, ...] = Field(
        default=tuple(Live), description="Live interactions that still appear at once in a quiet mode."
    )
    always_apps: tuple[str, ...] = Field(default=(), description="Apps that always come through.")
    always_people: tuple[str, ...] = Field(default=(), description="People who always come through.")
    clear_distractions: bool = Field(
        default=False, description="Close promotions and nags that sit on screen."
    )
    dunst_dnd_level: int = Field(
        default=31, ge=1, le=100, description="The lowest dunst pause level that is your do-not-disturb."
    )
    mako_dnd_modes: tuple[str, ...] = Field(
        default=("do-not-disturb", "dnd", "hide"), description="The mako modes that are your do-not-disturb."
    )
