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
    all_terms: list[str]
    people: list[str]
    places: list[str]
    services: list[str]
    topics: list[str]
    direct: bool | None
    mentions_me: bool | None
    bots: bool | None
    bulk: bool | None


@shape
class PeriodView:
    days: list[str]
    hours: str
    outside: bool


@shape
class DraftView:
    action: str | None
    priority: int
    template: str | None
    match: MatchView
    also: list[MatchView]
    unless: list[MatchView]
    when: PeriodView | None
    until: str | None


@shape
class RuleView(DraftView):
    id: str
    name: str
    enabled: bool
    description: str
    hits: int
    last_hit_at: str | None


@shape
class ReadyView:
    id: str
    label: str
    draft: DraftView
    """For `PreviewRule`."""
    corrections: list[str]
    """Those that it would make needless."""


@shape
class RuleList:
    rules: list[RuleView]
    suggestions: list[ReadyView]


@shape
class RulesCall(Call[RuleList]):
    only_suggestions: bool = False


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
class DismissRuleSuggestionCall(Call[RuleList]):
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
class ChipView:
    label: str
    without: DraftView
    """The draft once this condition is removed."""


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
    week_count: int
    """Of the matches, those that came at the rule's days and hours."""
    needed_count: int
    """Of those, the ones that needed the user."""
    effect: str
    chips: list[ChipView]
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
class OfferedRule:
    label: str
    token: str


@shape
class ReadyList:
    ready: list[OfferedRule]


@shape
class ReadyRulesCall(Call[ReadyList]):
    entry: str


@shape
class NamedApp:
    id: str
    label: str


@shape
class RuleNames:
    """What was seen, for pickers."""

    apps: list[NamedApp]
    people: list[str]
    places: list[str]


@shape
class RuleNamesCall(Call[RuleNames]):
    pass


@shape
class AcceptedRule(RuleList):
    rule: str
    closed: int
    """Open entries that it muted."""
    offer_closing: bool
    """True once: popups that it mutes still show, and `quiet.close_muted` would close them."""
    note: str


@shape
class AcceptRuleCall(Call[AcceptedRule]):
    token: str
