"""The commands by which a model drafts a rule or a template. Neither stores anything."""

from contextlib import suppress
from typing import Any

from omadigest.adapters.config import packaged
from omadigest.adapters.llm.endpoint import ask
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core import limits
from omadigest.core.documents import validated
from omadigest.core.llm import reasons
from omadigest.core.llm.rule_compiler import compile_rule, rule_question
from omadigest.core.llm.schema import UnusableAnswerError
from omadigest.core.llm.template_drafter import template_document, template_question
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Audience
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.previews import Draft
from omadigest.core.templates.document import template_table
from omadigest.core.views.items import View
from omadigest.core.views.rules import examples
from omadigest.daemon.model import Model
from omadigest.daemon.rules import Rules
from omadigest.daemon.service import Service, command
from omadigest.daemon.templates import Templates

_BY_PARSER: View = {"by_model": False, "model_offered": False}
_BY_MODEL: View = {"by_model": True, "model_offered": False}


class Drafting(Service):
    @command
    async def compile_rule(
        self,
        text: str,
        draft: dict[str, Any] | None = None,
        replaces: str | None = None,
        ask_model: bool = False,
    ) -> View:
        """The parser's preview, unless a model makes sense of what that left over."""
        rules, config = self.runtime.service(Rules), self.broker.config
        parsed: View = rules.preview_rule(text=text, draft=draft, replaces=replaces) | _BY_PARSER
        names = rules.apps().names(packaged.vocabulary())
        reading = read_sentence(text, names)
        if not (config.settings.model.enabled and (reading.unread_words or reading.action is None)):
            return parsed
        if config.settings.model.audience is Audience.REMOTE and not ask_model:
            return parsed | {"model_offered": True}
        base = validated(Draft, parsed["draft"])
        try:
            answer = await ask(config.settings.model, rule_question(text, config))
            compiled = compile_rule(answer, text, reading, base, names)
        except OmaDigestError as error:
            return parsed | {"notes": [*parsed["notes"], f"The model did not help. {error}"]}
        view = rules.preview(compiled.draft, replaces=replaces, unread_words=compiled.unread_words)
        if view["stopped"]:
            return view | _BY_MODEL | {"notes": ["The model could not explain every word."]}
        if view["refusal"]:
            return parsed | {"notes": [*parsed["notes"], f"The model's draft was refused. {view['refusal']}"]}
        doubt = (
            f" Check that it has understood: {' '.join(compiled.doubted_words)}"
            if compiled.doubted_words
            else ""
        )
        return view | _BY_MODEL | {"notes": [f"A model drafted this rule.{doubt}", *view["notes"]]}

    @command
    async def draft_template(self, text: str = "", suggestion: str | None = None) -> View:
        templates, settings = self.runtime.service(Templates), self.runtime.service(Model).required()
        if len(text) > limits.SENTENCE_LENGTH:
            raise BadInputError(f"Describe the template in at most {limits.SENTENCE_LENGTH} characters.")
        suggested = templates.suggestion(suggestion) if suggestion else None
        shown = examples(suggested.items) if suggested else []
        items = [item for item in self._items(shown) if self._may_read(item)]
        sent = [each for each in shown if each["id"] in {item.id for item in items}]
        if not (text.strip() or sent):
            raise BadInputError(
                "Describe the template, or name a suggestion whose examples the model may read."
            )

        answer = await ask(
            settings, template_question(text, [(each["app_label"], each["title"]) for each in sent])
        )
        if sum(map(self._may_read, self._items(sent))) < len(sent):
            raise OmaDigestError(reasons.PRIVACY_CHANGED)
        try:
            document = template_document(answer)
            if suggested and suggested.template:
                # It stays as narrow as the suggestion, so its words stay with the apps that they came from.
                table = template_table(suggested.template)
                document |= {"when": table["when"], "priority": table["priority"]}
            view = templates.preview_template(document)
        except (UnusableAnswerError, BadInputError) as error:
            raise OmaDigestError(f"The model's draft cannot be used. {error}") from None
        if suggestion:
            # It may have been dismissed meanwhile.
            with suppress(BadInputError):
                templates.draft_suggestion(suggestion)
        return view

    def _items(self, shown: list[View]) -> list[Item]:
        return self.broker.state.items.among(each["id"] for each in shown)

    def _may_read(self, item: Item) -> bool:
        config = self.broker.config
        return item.privacy.keeps_text and config.privacy.allows(
            config.settings.model.audience, [item.origin]
        )
