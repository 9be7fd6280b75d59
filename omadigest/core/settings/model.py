"""The [model] section."""

import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from omadigest.core import limits
from omadigest.core.records.vocabulary import Audience
from omadigest.core.settings.hosts import is_loopback_host
from omadigest.core.settings.section import SettingsTable

_PORTS = {"http": 80, "https": 443}
# Ollama answers for these on loopback, and runs them on its own servers.
_HOSTED_NAMES = (":cloud", "-cloud")


class ModelSettings(SettingsTable):
    url: str = Field(default="", description="An OpenAI-compatible endpoint. Empty means no model.")
    name: str = Field(default="", max_length=limits.NAME_LENGTH, description="The model's name there.")
    local: bool = Field(
        default=False, description="The model runs on this machine. It counts only for a loopback address."
    )
    allow_http: bool = Field(default=False, description="Allow unencrypted HTTP to another machine.")
    key_env: str = Field(
        default="", description="The environment variable that holds the key. Empty means the keyring."
    )
    local_key: bool = Field(
        default=False, description="Look in the keyring for a local model too. Storing a key sets this."
    )
    remote_seconds: float = Field(
        default=limits.MODEL_REMOTE_WAIT,
        gt=0,
        le=limits.MODEL_LONGEST_WAIT,
        description="How long a remote model may take for a whole review.",
    )
    local_seconds: float = Field(
        default=limits.MODEL_LOCAL_WAIT,
        gt=0,
        le=limits.MODEL_LONGEST_WAIT,
        description="How long a local model may take for a whole review.",
    )
    max_groups: int = Field(
        default=limits.MODEL_GROUPS, ge=1, le=limits.MODEL_GROUPS, description="Groups in one review."
    )
    max_items: int = Field(
        default=limits.MODEL_ITEMS, ge=1, le=limits.MODEL_ITEMS, description="Items in one review."
    )
    max_bytes: int = Field(
        default=limits.MODEL_BYTES,
        ge=512,
        le=limits.MODEL_BYTES,
        description="Bytes of evidence in one review. Recalled memory may add as much again.",
    )
    max_reply_tokens: int = Field(
        default=limits.MODEL_REPLY_TOKENS, ge=16, description="Tokens in one answer, reasoning included."
    )
    reasoning_effort: Literal["", "none", "minimal", "low", "medium", "high"] = Field(
        default="none", description="How long the model thinks first. Empty leaves it to the server."
    )

    @field_validator("url")
    @classmethod
    def _is_web_address(cls, text: str) -> str:
        url = text.strip().rstrip("/").removesuffix("/chat/completions")
        if not text.strip():
            return ""
        try:
            parts = urlsplit(url)
            is_sound = parts.scheme in _PORTS and bool(parts.hostname) and parts.port != 0
        except ValueError:
            is_sound = False
        # Parsers disagree on which host an address with a space or a backslash names.
        if not is_sound or not url.isprintable() or re.search(r"[\s\\]", url):
            raise ValueError('the address must look like "https://host/v1" or "http://127.0.0.1:8080/v1"')
        if "@" in parts.netloc or "?" in url or "#" in url:
            raise ValueError("the address cannot have a login or a query; a key belongs in the keyring")
        return url

    @field_validator("name")
    @classmethod
    def _is_one_line(cls, text: str) -> str:
        if not text.strip().isprintable():
            raise ValueError("the model's name cannot have control characters")
        return text.strip()

    @field_validator("key_env")
    @classmethod
    def _is_variable_name(cls, text: str) -> str:
        # Many keys ("gsk_...", "hf_...") would pass for a name, but are long and have lower-case letters.
        if not re.fullmatch(r"(?!\d)(?:[A-Z0-9_]{0,64}|[A-Za-z0-9_]{0,24})", text):
            raise ValueError("give the name of an environment variable, such as MODEL_KEY, and not the key")
        return text

    @model_validator(mode="after")
    def _has_consent(self) -> Self:
        if self.is_unencrypted and not self.allow_http:
            raise ValueError(
                "plain HTTP to another machine can be read on the way; use https, "
                "or agree to it with allow_http (--allow-http)"
            )
        return self

    @property
    def enabled(self) -> bool:
        return bool(self.url and self.name)

    @property
    def is_loopback(self) -> bool:
        return is_loopback_host(urlsplit(self.url).hostname or "")

    @property
    def is_unencrypted(self) -> bool:
        return urlsplit(self.url).scheme == "http" and not self.is_loopback

    @property
    def can_be_local(self) -> bool:
        return self.is_loopback and not self.name.lower().endswith(_HOSTED_NAMES)

    @property
    def audience(self) -> Audience:
        return Audience.LOCAL if self.local and self.can_be_local else Audience.REMOTE

    @property
    def seconds(self) -> float:
        return self.local_seconds if self.audience is Audience.LOCAL else self.remote_seconds

    @property
    def server(self) -> str:
        """Scheme, host and port. A stored key belongs to these, so it never follows a change of address."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.hostname}:{parts.port or _PORTS[parts.scheme]}"
