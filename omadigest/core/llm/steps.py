"""What a model may answer in a review: a recall call, or one proposal."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from pydantic import Field

from omadigest.core.llm.schema import (
    FLAG,
    INTEGER,
    TEXT,
    ModelReply,
    Schema,
    choice,
    fields,
    list_of,
    read_answer,
)

HOLD_REASONS = {
    "in_progress": "Still in progress",
    "more_expected": "More is expected",
    "not_due_yet": "Not due yet",
}
"""A watch shows its reason unmarked, so the model picks one and writes none."""


class Search(ModelReply):
    action: Literal["search_attention_memory"]
    words: str
    since: str = ""
    until: str = ""


class ReadThread(ModelReply):
    action: Literal["read_attention_thread"]
    subject: str


class Zoom(ModelReply):
    action: Literal["zoom_attention_memory"]
    span: str


class ToldEntry(ModelReply):
    groups: tuple[str, ...]
    headline: str
    detail: str = ""
    needs_you: bool = False
    section: str = ""
    memory: tuple[str, ...] = ()


class DigestStep(ModelReply):
    action: Literal["digest"]
    template: str
    entries: tuple[ToldEntry, ...]


class HoldStep(ModelReply):
    action: Literal["hold"]
    groups: tuple[str, ...]
    minutes: int = Field(ge=0, lt=2**31)
    reason: str


class AlertStep(ModelReply):
    action: Literal["alert"]
    groups: tuple[str, ...]
    headline: str
    detail: str = ""


RecallCall: TypeAlias = Search | ReadThread | Zoom
ProposalStep: TypeAlias = DigestStep | HoldStep | AlertStep
Step: TypeAlias = RecallCall | ProposalStep


class _Turn(ModelReply):
    step: Step = Field(discriminator="action")


def read_step(answer: str) -> Step:
    return read_answer(_Turn, answer).step


def step_schema(
    *,
    actions: Sequence[str],
    groups: Sequence[str],
    templates: Sequence[str],
    subjects: Sequence[str],
    spans: Sequence[str],
    nodes: Sequence[str],
) -> Schema:
    """Only these actions and ids. Not every server enforces a schema, so the broker checks again."""
    cited = {**list_of(choice(groups), len(groups)), "minItems": 1}
    told = {"groups": cited, "headline": TEXT, "detail": TEXT, "needs_you": FLAG, "section": TEXT}
    entry = fields(**told, memory=list_of(choice(nodes))) if nodes else fields(**told)
    arguments: dict[str, dict[str, Schema]] = {
        "digest": {"template": choice(templates), "entries": list_of(entry, len(groups))},
        "hold": {"groups": cited, "minutes": INTEGER, "reason": choice(HOLD_REASONS)},
        "alert": {"groups": cited, "headline": TEXT, "detail": TEXT},
        "search_attention_memory": {"words": TEXT, "since": TEXT, "until": TEXT},
        "read_attention_thread": {"subject": choice(subjects)},
        "zoom_attention_memory": {"span": choice(spans)},
    }
    return fields(step={"anyOf": [fields(action=choice([name]), **arguments[name]) for name in actions]})
