"""The base of every settings section."""

from pydantic import BaseModel, ConfigDict


class SettingsTable(BaseModel):
    """A misspelt key is an error. Each field's description is its documentation."""

    model_config = ConfigDict(extra="forbid", frozen=True)
