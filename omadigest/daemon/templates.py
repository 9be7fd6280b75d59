"""The commands on templates and suggestions."""

from collections.abc import Mapping
from typing import Any

from omadigest.adapters.config import packaged
from omadigest.api.errors import BadInputError
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.templates.document import parse_template
from omadigest.core.templates.routing import Situation, rank
from omadigest.core.templates.suggestions import Suggestion, suggest
from omadigest.core.views.items import View
from omadigest.core.views.templates import suggestion_view, template_view
from omadigest.daemon.service import Service, command


class Templates(Service):
    def _situation(self) -> Situation:
        """As it would be if the user pressed + now."""
        items = list(self.broker.pending())
        return Situation(trigger=Trigger.MANUAL, items=items, sources=self.broker.config.sources)

    @command
    def templates(self) -> View:
        files, situation = self.runtime.files, self._situation()
        templates, own = self.broker.config.templates, files.own_templates()
        return {
            "templates": [
                {
                    **template_view(template, situation),
                    "packaged": template.id in packaged.templates(),
                    "file": str(files.folder / own[template.id])
                    if files.folder and template.id in own
                    else None,
                }
                for template in sorted(templates, key=lambda template: (-template.priority, template.id))
            ],
            "best": rank(templates, situation)[0].id,
        }

    def _parse(self, document: Mapping[str, Any], template_id: str | None) -> Template:
        name = template_id or str(document.get("name", ""))
        template = parse_template(name, document, self.broker.config.profiles.app_id)
        exists = any(template.id == each.id for each in self.broker.config.templates)
        if exists and template_id is None:
            raise BadInputError(f'There already is a template called "{template.id}". Choose another name.')
        return template

    @command
    def preview_template(self, document: dict[str, Any], id: str | None = None) -> View:
        """Checks a draft from anyone, a model included, and stores nothing."""
        return template_view(self._parse(document, id), self._situation())

    @command
    def save_template(self, document: dict[str, Any], id: str | None = None) -> View:
        template = self._parse(document, id)
        self.runtime.files.save_template(template)
        self.runtime.reload()
        return self.templates() | {"template": template.id}

    @command
    def reset_template(self, id: str) -> View:
        users = [rule.name for rule in self.broker.config.rules if rule.template == id]
        if users and id not in packaged.templates():
            raise BadInputError(
                f'The rule "{users[0]}" uses this template. Change or delete that rule first.'
            )
        self.runtime.files.remove_template(id)
        self.runtime.reload()
        return self.templates()

    def _suggested(self) -> list[Suggestion]:
        state = self.broker.state
        return suggest(state.items.values(), self.broker.config, state.dismissals, self.runtime.now())

    def suggestion(self, suggestion_id: str) -> Suggestion:
        for suggestion in self._suggested():
            if suggestion.id == suggestion_id:
                return suggestion
        raise BadInputError("There is no such suggestion. `omadigest suggestions` lists them.")

    def _retire(self, suggestion_id: str) -> Suggestion:
        suggestion = self.suggestion(suggestion_id)
        self.broker.dismiss_suggestion(suggestion.id, self.runtime.now())
        return suggestion

    @command
    def suggestions(self) -> View:
        return {"suggestions": [suggestion_view(suggestion) for suggestion in self._suggested()]}

    @command
    def draft_suggestion(self, id: str) -> View:
        return suggestion_view(self._retire(id))

    @command
    def dismiss_suggestion(self, id: str) -> View:
        self._retire(id)
        return self.suggestions()
