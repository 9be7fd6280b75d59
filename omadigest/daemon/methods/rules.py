"""Rules, and the previews that they come from. A model's draft is stored no sooner than anyone's."""

from collections.abc import Sequence
from dataclasses import replace

from omadigest.adapters.config import packaged
from omadigest.adapters.llm.endpoint import ask
from omadigest.api.encoding import to_data
from omadigest.api.errors import BadInputError, LimitError, OmaDigestError
from omadigest.api.rules import (
    AcceptedRule,
    AcceptRuleCall,
    CompiledPreview,
    CompileRuleCall,
    DeleteRuleCall,
    EnableRuleCall,
    MoveRuleCall,
    PreviewRuleCall,
    PreviewView,
    RuleList,
    RulesCall,
)
from omadigest.core import limits
from omadigest.core.documents import validated
from omadigest.core.llm.rule_compiler import compile_rule, rule_question
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.records.vocabulary import Audience
from omadigest.core.rules.order import moved
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.previews import Draft, Previews, find_rule, rule_from, why_stopped
from omadigest.core.views.rules import known_apps, offer_view, refusal_view, rules_view
from omadigest.daemon.methods.base import Methods, method
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.all import Services


class RuleMethods(Methods):
    def __init__(self, runtime: Runtime, services: Services) -> None:
        super().__init__(runtime, services)
        self._previews = Previews()

    @method
    def rules(self, call: RulesCall) -> RuleList:
        return rules_view(self.broker)

    @method
    def preview(self, call: PreviewRuleCall) -> PreviewView:
        base = (
            self._starting_point(call.entry, call.replaces)
            if call.draft is None
            else validated(Draft, call.draft)
        )
        if call.text is None:
            return self._checked(base, call.replaces)
        if len(call.text) > limits.SENTENCE_LENGTH:
            raise LimitError(f"A rule's sentence can have at most {limits.SENTENCE_LENGTH} characters.")
        reading = read_sentence(call.text, known_apps(self.broker).names(packaged.vocabulary()))
        read = replace(
            base,
            action=reading.action,
            match=reading.match,
            template=reading.template,
            priority=base.priority if reading.priority is None else reading.priority,
        )
        view = self._checked(read, call.replaces, reading.unread_words)
        return replace(view, refusal=reading.refusal or view.refusal)

    @method
    async def compile(self, call: CompileRuleCall) -> CompiledPreview:
        """The parser's preview, unless a model makes sense of what that left over."""
        config, text = self.broker.config, call.text
        parsed = self.preview(PreviewRuleCall(text=text, draft=call.draft, replaces=call.replaces))
        names = known_apps(self.broker).names(packaged.vocabulary())
        reading = read_sentence(text, names)
        if not (config.settings.model.enabled and (reading.unread_words or reading.action is None)):
            return _by_parser(parsed)
        if config.settings.model.audience is Audience.REMOTE and not call.ask_model:
            return replace(_by_parser(parsed), model_offered=True)
        base = validated(Draft, to_data(parsed.draft))
        try:
            answer = await ask(config.settings.model, rule_question(text, config))
            compiled = compile_rule(answer, text, reading, base, names)
        except OmaDigestError as error:
            return _by_parser(parsed, f"The model did not help. {error}")
        view = self._checked(compiled.draft, call.replaces, compiled.unread_words)
        if view.stopped:
            return _by_model(view, "The model could not explain every word.")
        if view.refusal:
            return _by_parser(parsed, f"The model's draft was refused. {view.refusal}")
        doubted = " ".join(compiled.doubted_words)
        doubt = f" Check that it has understood: {doubted}" if doubted else ""
        return _by_model(view, f"A model drafted this rule.{doubt}")

    def _checked(self, draft: Draft, replaces: str | None, unread_words: Sequence[str] = ()) -> PreviewView:
        """Checks a draft from anyone, a model included. One that is refused has a reason and no token."""
        config, apps, now = self.broker.config, known_apps(self.broker), self.now
        if refusal := why_stopped(draft, unread_words):
            return refusal_view(draft, refusal, unread_words, stopped=True)
        try:
            rule = rule_from(draft, config, apps, now, replaces)
        except BadInputError as error:
            return refusal_view(draft, str(error), unread_words, stopped=False)
        token = self._previews.offer(rule, config.rules, now)
        return offer_view(self.broker, rule, apps, token, unread_words, now)

    def _starting_point(self, entry_id: str | None, replaces: str | None) -> Draft:
        if replaces is not None:
            rule = find_rule(self.broker.config.rules, replaces)
            return Draft(action=rule.action, match=rule.match, priority=rule.priority, template=rule.template)
        if entry_id is None:
            return Draft()
        entry = self.broker.entry(entry_id, self.now)
        apps = tuple(dict.fromkeys(snapshot.origin.app for snapshot in entry.snapshots))
        return Draft(action=RuleAction.HOLD, match=Match(apps=apps, intents=(entry.intent,)))

    @method
    def accept(self, call: AcceptRuleCall) -> AcceptedRule:
        rule = self._previews.accepted(call.token, self._current(), self.now)
        stored = self._store({rule.id: rule})
        self._previews.spend(call.token)
        return AcceptedRule(rules=stored.rules, rule=rule.id)

    @method
    def enable(self, call: EnableRuleCall) -> RuleList:
        return self._store({call.id: replace(find_rule(self._current(), call.id), enabled=call.enabled)})

    @method
    def move(self, call: MoveRuleCall) -> RuleList:
        rules = self._current()
        changed = moved(rules, find_rule(rules, call.id), call.position - 1)
        return self._store({rule.id: rule for rule in changed})

    @method
    def delete(self, call: DeleteRuleCall) -> RuleList:
        return self._store({find_rule(self._current(), call.id).id: None})

    def _current(self) -> tuple[Rule, ...]:
        """The file may have been edited a moment ago, before the watcher has said so."""
        self.runtime.reload()
        return self.broker.config.rules

    def _store(self, changed: dict[str, Rule | None]) -> RuleList:
        self.runtime.files.change_rules(changed)
        self.runtime.reload()
        return rules_view(self.broker)


def _by_parser(view: PreviewView, *notes: str) -> CompiledPreview:
    noted = replace(view, notes=[*view.notes, *notes])
    return CompiledPreview(**vars(noted), by_model=False, model_offered=False)


def _by_model(view: PreviewView, note: str) -> CompiledPreview:
    noted = replace(view, notes=[note, *view.notes])
    return CompiledPreview(**vars(noted), by_model=True, model_offered=False)
