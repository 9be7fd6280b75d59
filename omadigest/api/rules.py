"""Rules, and the previews that they come from."""

from typing import Annotated

from omadigest.api.base import Bounds, Call, Document, shape


@shape
class MatchView:
    apps: list[str]
    sources: list[str]
    intents: list[str]
    urgencies: list[str]
    entities: list[str]
    terms: list[str]


@shape
class DraftView:
    action: str | None
    priority: int
    template: str | None
    match: MatchView


@shape
class RuleView(DraftView):
    id: str
    name: str
    enabled: bool
    description: str
    hits: int


@shape
class RuleList:
    rules: list[RuleView]


@shape
class RulesCall(Call[RuleList]):
    pass


@shape
class EnableRuleCall(Call[RuleList]):
    id: str
    enabled: bool = True


@shape
class MoveRuleCall(Call[RuleList]):
    id: str
    position: Annotated[int, Bounds(ge=1)]


@shape
class DeleteRuleCall(Call[RuleList]):
    id: str


@shape
class ExampleView:
    id: str
    at: str
    app_label: str
    title: str


@shape
class ConflictView:
    rule: str
    name: str
    action: str
    priority: int
    winner: str
    """`draft`, or the other rule's id."""


@shape
class PreviewView:
    token: str | None
    expires_at: str | None
    refusal: str
    draft: DraftView
    description: str
    conflicts: list[ConflictView]
    notes: list[str]
    unread_words: list[str]
    stopped: bool
    """It would hide more than its sentence asks for."""
    matches: list[str]
    match_count: int
    examples: list[ExampleView]


@shape
class PreviewRuleCall(Call[PreviewView]):
    text: str | None = None
    draft: Document | None = None
    entry: str | None = None
    replaces: str | None = None


@shape
class CompiledPreview(PreviewView):
    by_model: bool
    model_offered: bool
    """A remote model could be asked."""


@shape
class CompileRuleCall(Call[CompiledPreview]):
    text: str
    draft: Document | None = None
    replaces: str | None = None
    ask_model: bool = False


@shape
class AcceptedRule(RuleList):
    rule: str


@shape
class AcceptRuleCall(Call[AcceptedRule]):
    token: str
