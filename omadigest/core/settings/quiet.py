"""The [quiet] section."""

from typing import Literal

from pydantic import Field, model_validator

from omadigest.core.records.rule import Period
from omadigest.core.records.vocabulary import Live
from omadigest.core.settings.days import Days
from omadigest.core.settings.section import SettingsTable


class QuietHours(SettingsTable):
    mode: Literal["batch", "focus"] = "batch"
    days: Days = ()
    hours: str = ""

    @model_validator(mode="before")
    @classmethod
    def _of_bare_hours(cls, value: object) -> object:
        return {"hours": value} if isinstance(value, str) else value

    @property
    def period(self) -> Period:
        return Period(days=self.days, hours=self.hours)


class AutoSettings(SettingsTable):
    meetings: bool = Field(default=False, description="Focus during your calendar's meetings.")
    sharing: bool = Field(default=False, description="Focus while the screen is shared.")
    calls: bool = Field(default=False, description="Focus while a call uses the microphone.")
    not_calls: tuple[str, ...] = Field(
        default=(), description="More programs whose use of the microphone is no call."
    )
    hours: tuple[QuietHours, ...] = Field(
        default=(), description="Set hours, each a table of `mode`, `days` and `hours`."
    )

    @property
    def is_on(self) -> bool:
        return self.meetings or self.sharing or self.calls or bool(self.hours)


class QuietSettings(SettingsTable):
    pass_through: tuple[Literal["calls", "codes", "prompts", "levels", "agents"], ...] = Field(
        default=("calls", "codes", "prompts", "levels", "agents"),
        description="Live interactions that still appear at once in a quiet mode.",
    )
    # Switches of their own, so that a list written before they existed does not turn them off.
    pass_alarms: bool = Field(default=True, description="So do ringing alarms and timers.")
    pass_power: bool = Field(default=True, description="So does power that is about to give out.")
    pass_critical: bool = Field(
        default=True, description="So do critical popups of counted and ignored apps."
    )
    always_apps: tuple[str, ...] = Field(default=(), description="Apps that always come through.")
    always_people: tuple[str, ...] = Field(default=(), description="People who always come through.")
    close_muted: bool = Field(
        default=False, description="Close the popups that a rule mutes, as they appear."
    )
    clear_distractions: bool = Field(
        default=False, description="Close promotions and nags that sit on screen."
    )
    dunst_dnd_level: int = Field(
        default=31, ge=1, le=100, description="The lowest dunst pause level that is your do-not-disturb."
    )
    mako_dnd_modes: tuple[str, ...] = Field(
        default=("do-not-disturb", "dnd", "hide"), description="The mako modes that are your do-not-disturb."
    )
    auto: AutoSettings = AutoSettings()

    def passes(self, kind: Live) -> bool:
        switches = {
            Live.ALARM: self.pass_alarms,
            Live.POWER: self.pass_power,
            Live.CRITICAL: self.pass_critical,
            Live.FEEDBACK: Live.LEVEL in self.pass_through,
        }
        return switches.get(kind, kind in self.pass_through)
