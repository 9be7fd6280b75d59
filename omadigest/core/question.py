"""One request to a language model."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum

from omadigest.core.records.base import record


class Task(StrEnum):
    """Each has a prompt of its name in data/prompts."""

    REVIEW = "review"
    RULE = "rule"
    TEMPLATE = "template"
    CHECK = "check"


@record
class Question:
    task: Task
    turns: tuple[str, ...] = field(repr=False)
    """Ours and the model's in turn. The first and the last are ours."""
    schema: Mapping[str, object]
    """The JSON Schema of the answer."""
