"""Templates, and the suggestions for new ones."""

from omadigest.api.base import Call, Document, shape
from omadigest.api.rules import ExampleView


@shape
class ConditionView:
    text: str
    holds: bool


@shape
class TemplateView:
    id: str
    name: str
    document: Document
    fits: bool
    conditions: list[ConditionView]


@shape
class PreviewTemplateCall(Call[TemplateView]):
    document: Document
    id: str | None = None


@shape
class DraftTemplateCall(Call[TemplateView]):
    text: str = ""
    suggestion: str | None = None


@shape
class ListedTemplate(TemplateView):
    packaged: bool
    file: str | None


@shape
class TemplateList:
    templates: list[ListedTemplate]
    best: str


@shape
class TemplatesCall(Call[TemplateList]):
    pass


@shape
class ResetTemplateCall(Call[TemplateList]):
    id: str


@shape
class SavedTemplate(TemplateList):
    template: str


@shape
class SaveTemplateCall(Call[SavedTemplate]):
    document: Document
    id: str | None = None


@shape
class SuggestionView:
    id: str
    name: str
    reason: str
    examples: list[ExampleView]
    document: Document | None
    source: str | None


@shape
class SuggestionList:
    suggestions: list[SuggestionView]


@shape
class SuggestionsCall(Call[SuggestionList]):
    pass


@shape
class DraftSuggestionCall(Call[SuggestionView]):
    id: str


@shape
class DismissSuggestionCall(Call[SuggestionList]):
    id: str
