"""Templates and suggestions. A model's draft is stored no sooner than anyone's."""

from contextlib import suppress

from omadigest.adapters.config import packaged
from omadigest.adapters.llm.endpoint import ask
from omadigest.api.base import Document
from omadigest.api.errors import BadInputError, LimitError, NotFoundError, OmaDigestError
from omadigest.api.rules import ExampleView
from omadigest.api.templates import (
    DismissSuggestionCall,
    DraftSuggestionCall,
    DraftTemplateCall,
    ListedTemplate,
    PreviewTemplateCall,
    ResetTemplateCall,
    SavedTemplate,
    SaveTemplateCall,
    SuggestionList,
    SuggestionsCall,
    SuggestionView,
    TemplateList,
    TemplatesCall,
    TemplateView,
)
from omadigest.core import limits
from omadigest.core.llm import reasons
from omadigest.core.llm.schema import UnusableAnswerError
from omadigest.core.llm.template_drafter import template_document, template_question
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.templates.document import parse_template, template_table
from omadigest.core.templates.routing import Situation, rank
from omadigest.core.templates.suggestions import Suggestion
from omadigest.core.views.rules import examples
from omadigest.core.views.templates import suggestion_view, template_view
from omadigest.daemon.methods.base import Methods, method


class TemplateMethods(Methods):
    def _situation(self) -> Situation:
        """As it would be if the user pressed + now."""
        items = list(self.broker.pending())
        return Situation(trigger=Trigger.MANUAL, items=items, sources=self.broker.config.sources)

    @method
    def templates(self, call: TemplatesCall) -> TemplateList:
        files, situation = self.runtime.files, self._situation()
        templates, own = self.broker.config.templates, files.own_templates()
        listed = [
            ListedTemplate(
                **vars(template_view(template, situation)),
                packaged=template.id in packaged.templates(),
                file=str(files.folder / own[template.id]) if files.folder and template.id in own else None,
            )
            for template in sorted(templates, key=lambda template: (-template.priority, template.id))
        ]
        return TemplateList(templates=listed, best=rank(templates, situation)[0].id)

    def _parse(self, document: Document, template_id: str | None) -> Template:
        name = template_id or str(document.get("name", ""))
        template = parse_template(name, document, self.broker.config.profiles.app_id)
        exists = any(template.id == each.id for each in self.broker.config.templates)
        if exists and template_id is None:
            raise BadInputError(f'There already is a template called "{template.id}". Choose another name.')
        return template

    @method
    def preview(self, call: PreviewTemplateCall) -> TemplateView:
        """Checks a draft from anyone, a model included, and stores nothing."""
        return template_view(self._parse(call.document, call.id), self._situation())

    @method
    def save(self, call: SaveTemplateCall) -> SavedTemplate:
        template = self._parse(call.document, call.id)
        self.runtime.files.save_template(template)
        self.runtime.reload()
        return SavedTemplate(**vars(self.templates(TemplatesCall())), template=template.id)

    @method
    def reset(self, call: ResetTemplateCall) -> TemplateList:
        users = [rule.name for rule in self.broker.config.rules if rule.template == call.id]
        if users and call.id not in packaged.templates():
            raise BadInputError(
                f'The rule "{users[0]}" uses this template. Change or delete that rule first.'
            )
        self.runtime.files.remove_template(call.id)
        self.runtime.reload()
        return self.templates(TemplatesCall())

    @method
    async def draft(self, call: DraftTemplateCall) -> TemplateView:
        settings = self.services.model.required()
        if len(call.text) > limits.SENTENCE_LENGTH:
            raise LimitError(f"Describe the template in at most {limits.SENTENCE_LENGTH} characters.")
        suggested = self._suggestion(call.suggestion) if call.suggestion else None
        sent = self._readable(examples(suggested.items) if suggested else [])
        if not (call.text.strip() or sent):
            raise BadInputError(
                "Describe the template, or name a suggestion whose examples the model may read."
            )

        question = template_question(call.text, [(each.app_label, each.title) for each in sent])
        answer = await ask(settings, question)
        if self._readable(sent) != sent:
            raise OmaDigestError(reasons.PRIVACY_CHANGED)
        try:
            document = template_document(answer)
            if suggested and suggested.template:
                # It stays as narrow as the suggestion, so its words stay with the apps that they came from.
                table = template_table(suggested.template)
                document |= {"when": table["when"], "priority": table["priority"]}
            view = self.preview(PreviewTemplateCall(document=document))
        except (UnusableAnswerError, BadInputError) as error:
            raise OmaDigestError(f"The model's draft cannot be used. {error}") from None
        if suggested:
            # It may have been dismissed meanwhile.
            with suppress(NotFoundError):
                self._retire(suggested.id)
        return view

    def _readable(self, shown: list[ExampleView]) -> list[ExampleView]:
        """Those that are still retained, and that the model may read."""
        config, items = self.broker.config, {item.id: item for item in self.broker.items()}
        return [
            each
            for each in shown
            if (item := items.get(each.id))
            and item.privacy.keeps_text
            and config.privacy.allows(config.settings.model.audience, [item.origin])
        ]

    def _suggestion(self, suggestion_id: str) -> Suggestion:
        for suggestion in self.broker.suggestions(self.now):
            if suggestion.id == suggestion_id:
                return suggestion
        raise NotFoundError("There is no such suggestion. `omadigest suggestions` lists them.")

    def _retire(self, suggestion_id: str) -> Suggestion:
        suggestion = self._suggestion(suggestion_id)
        self.broker.dismiss_suggestion(suggestion.id, self.now)
        return suggestion

    @method
    def suggestions(self, call: SuggestionsCall) -> SuggestionList:
        return SuggestionList(
            suggestions=[suggestion_view(each) for each in self.broker.suggestions(self.now)]
        )

    @method
    def draft_suggestion(self, call: DraftSuggestionCall) -> SuggestionView:
        return suggestion_view(self._retire(call.id))

    @method
    def dismiss_suggestion(self, call: DismissSuggestionCall) -> SuggestionList:
        self._retire(call.id)
        return self.suggestions(SuggestionsCall())
