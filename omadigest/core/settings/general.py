"""The whole of settings.toml."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from omadigest.core.settings.model import ModelSettings
from omadigest.core.settings.quiet import QuietSettings
from omadigest.core.settings.section import SettingsTable
from omadigest.core.settings.sources import AgentSettings, SourcesSettings


def _clock_time(text: str) -> str:
    hour, _, minute = text.strip().partition(":")
    if not (hour.isdecimal() and minute.isdecimal() and int(hour) < 24 and int(minute) < 60):
        raise ValueError(f'"{text}" is not a time of day; write it like "09:00" or "17:30"')
    return f"{int(hour):02}:{int(minute):02}"


class Settings(SettingsTable):
    names: tuple[str, ...] = Field(
        default=(), description="What people call you in messages. Empty means your login name."
    )
    schedule: tuple[Annotated[str, AfterValidator(_clock_time)], ...] = Field(
        default=("09:00", "13:00", "17:00"), description="Local times of the scheduled digests."
    )
    paging_sites: tuple[str, ...] = Field(
        default=(), description="Sites whose critical notifications may interrupt you."
    )
    private_alerts: bool = Field(default=False, description="Always leave all content out of alerts.")
    private_sharing: bool = Field(default=True, description="Leave it out while the screen is shared.")
    alert_sound: bool = Field(
        default=True,
        description="Ask the server for a sound with alerts, and with copies of calls and alarms. "
        "dunst and mako play none by themselves.",
    )
    color_scheme: Literal["system", "light", "dark"] = Field(
        default="system", description="The panel's colours: `light`, `dark`, or as the `system` has them."
    )
    quiet: QuietSettings = QuietSettings()
    model: ModelSettings = ModelSettings()
    sources: SourcesSettings = SourcesSettings()
    agent: AgentSettings = AgentSettings()
