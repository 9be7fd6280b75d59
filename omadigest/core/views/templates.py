"""Templates and suggestions, as clients see them."""

from omadigest.api.templates import ConditionView, SuggestionView, TemplateView
from omadigest.core.records.template import Template
from omadigest.core.templates.document import template_table
from omadigest.core.templates.routing import Situation, conditions
from omadigest.core.templates.suggestions import Suggestion
from omadigest.core.views.rules import examples


def template_view(template: Template, situation: Situation) -> TemplateView:
    asked = conditions(template.when, situation)
    return TemplateView(
        id=template.id,
        name=template.name,
        document=template_table(template),
        fits=all(condition.holds for condition in asked),
        conditions=[ConditionView(text=condition.text, holds=condition.holds) for condition in asked],
    )


def suggestion_view(suggestion: Suggestion) -> SuggestionView:
    return SuggestionView(
        id=suggestion.id,
        name=suggestion.name,
        reason=suggestion.reason,
        examples=examples(suggestion.items),
        document=template_table(suggestion.template) if suggestion.template else None,
        source=suggestion.source,
    )
