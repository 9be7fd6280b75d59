"""The commands on rules."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from omadigest.adapters.config import packaged
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.clock import iso
from omadigest.core.documents import validated
from omadigest.core.records.base import replace
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.description import describe
from omadigest.core.rules.order import by_precedence, moved
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.previews import Draft, Previews, conflicts, find_rule, rule_from, why_stopped
from omadigest.core.views import rules as views
from omadigest.core.views.items import View
from omadigest.daemon.service import Service, command


class Rules(Service):
    async def start(self) -> None:
        self._previews = Previews()

    def apps(self) -> Apps:
        return Apps(self.broker.config, (item.origin for item in self.broker.state.items.values()))

    @command
    def rules(self) -> View:
        apps, hits = self.apps(), self.broker.state.rule_hits
        rules = by_precedence(self.broker.config.rules)
        return {"rules": [views.rule_view(rule, apps, hits.get(rule.id, 0)) for rule in rules]}

    @command
    def preview_rule(
        self,
        text: str | None = None,
        draft: dict[str, Any] | None = None,
        entry: str | None = None,
        replaces: str | None = None,
    ) -> View:
        base = self._starting_point(entry, replaces) if draft is None else validated(Draft, draft)
        if text is None:
            return self.preview(base, replaces=replaces)
        if len(text) > limits.SENTENCE_LENGTH:
            raise BadInputError(f"A rule's sentence can have at most {limits.SENTENCE_LENGTH} characters.")
        reading = read_sentence(text, self.apps().names(packaged.vocabulary()))
        read = replace(
            base,
            action=reading.action,
            match=reading.match,
            template=reading.template,
            priority=base.priority if reading.priority is None else reading.priority,
        )
        view = self.preview(read, replaces=replaces, unread_words=reading.unread_words)
        return view | {"refusal": reading.refusal or view["refusal"]}

    def preview(self, draft: Draft, *, replaces: str | None = None, unread_words: Sequence[str] = ()) -> View:
        """Checks a draft from anyone, a model included. One that is refused has a reason and no token."""
        config, apps, now = self.broker.config, self.apps(), self.runtime.now()
        view: View = {
            "token": None,
            "expires_at": None,
            "refusal": "",
            "draft": views.draft_view(draft),
            "description": "",
            "conflicts": [],
            "notes": [],
            "unread_words": list(unread_words),
            "stopped": False,
        }
        if refusal := why_stopped(draft, unread_words):
            return view | views.matches_view(Match(), ()) | {"refusal": refusal, "stopped": True}
        try:
            rule = rule_from(draft, config, apps, now, replaces)
        except BadInputError as error:
            return view | views.matches_view(Match(), ()) | {"refusal": str(error)}
        return view | {
            **views.matches_view(rule.match, self.broker.state.items.values()),
            "token": self._previews.offer(rule, config.rules, now),
            "expires_at": iso(now + limits.PREVIEW_AGE),
            "draft": views.draft_view(rule),
            "description": describe(rule, apps.label),
            "conflicts": [views.conflict_view(each) for each in conflicts(rule, config.rules, apps)],
            "notes": list(views.notes(rule, apps)),
        }

    def _starting_point(self, entry_id: str | None, replaces: str | None) -> Draft:
        if replaces is not None:
            rule = find_rule(self.broker.config.rules, replaces)
            return Draft(action=rule.action, match=rule.match, priority=rule.priority, template=rule.template)
        if entry_id is None:
            return Draft()
        entry = self.broker.entry(entry_id, self.runtime.now())
        apps = tuple(dict.fromkeys(snapshot.origin.app for snapshot in entry.snapshots))
        return Draft(action=RuleAction.HOLD, match=Match(apps=apps, intents=(entry.intent,)))

    @command
    def accept_rule(self, token: str) -> View:
        rules = self._current()
        rule = self._previews.accepted(token, rules, self.runtime.now())
        view = self._store({rule.id: rule})
        self._previews.spend(token)
        return view | {"rule": rule.id}

    @command
    def enable_rule(self, id: str, enabled: bool = True) -> View:
        return self._store({id: replace(find_rule(self._current(), id), enabled=enabled)})

    @command
    def move_rule(self, id: str, position: Annotated[int, Field(ge=1)]) -> View:
        rules = self._current()
        return self._store({rule.id: rule for rule in moved(rules, find_rule(rules, id), position - 1)})

    @command
    def delete_rule(self, id: str) -> View:
        return self._store({find_rule(self._current(), id).id: None})

    def _current(self) -> tuple[Rule, ...]:
        """The file may have been edited a moment ago, before the watcher has said so."""
        self.runtime.reload()
        return self.broker.config.rules

    def _store(self, changed: dict[str, Rule | None]) -> View:
        self.runtime.files.change_rules(changed)
        self.runtime.reload()
        return self.rules()
