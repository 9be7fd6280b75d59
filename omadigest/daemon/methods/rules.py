"""Rules, and the previews that they come from. A model's draft is stored no sooner than anyone's."""

from collections.abc import Sequence
from dataclasses import replace

from omadigest.adapters.config import packaged
from omadigest.adapters.llm.endpoint import ask
from omadigest.api.encoding import to_data
from omadigest.api.errors import BadInputError, LimitError, NotFoundError, OmaDigestError
from omadigest.api.rules import (
    AcceptedRule,
    AcceptRuleCall,
    CompiledPreview,
    CompileRuleCall,
    DeleteRuleCall,
    DismissRuleSuggestionCall,
    EnableRuleCall,
    MoveRuleCall,
    OfferedRule,
    PreviewRuleCall,
    PreviewView,
    ReadyList,
    ReadyRulesCall,
    RuleList,
    RuleNames,
    RuleNamesCall,
    RulesCall,
)
from omadigest.core import limits
from omadigest.core.llm.rule_compiler import compile_rule, rule_question
from omadigest.core.records.rule import Rule, RuleAction
from omadigest.core.records.vocabulary import Audience
from omadigest.core.rules.known import Known
from omadigest.core.rules.order import moved
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.previews import (
    Draft,
    Previews,
    find_rule,
    read_draft,
    rule_from,
    scope_fields,
    why_stopped,
)
from omadigest.core.rules.ready import Ready, for_entry, for_source
from omadigest.core.views.rules import (
    known_names,
    names_view,
    offer_view,
    refusal_view,
    rule_suggestions,
    rules_view,
)
from omadigest.daemon.methods.base import Methods, method
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.all import Services


class RuleMethods(Methods):
    def __init__(self, runtime: Runtime, services: Services) -> None:
        super().__init__(runtime, services)
        self._previews = Previews()
        self._quiet = services.quiet

    @method
    def rules(self, call: RulesCall) -> RuleList:
        if call.only_suggestions:
            return RuleList(rules=[], suggestions=rule_suggestions(self.broker, self.now))
        return rules_view(self.broker, self.now)

    @method
    def names(self, call: RuleNamesCall) -> RuleNames:
        return names_view(known_names(self.broker))

    @method
    def ready(self, call: ReadyRulesCall) -> ReadyList:
        config, apps, now = self.broker.config, known_names(self.broker).apps, self.now
        rules = {each.label: rule_from(each.draft, config, apps, now) for each in self._ready(call.entry)}
        return ReadyList(
            ready=[
                OfferedRule(label=label, token=self._previews.offer(rule, config.rules, now))
                for label, rule in rules.items()
            ]
        )

    @method
    def preview(self, call: PreviewRuleCall) -> PreviewView:
        base = (
            self._starting_point(call.entry, call.replaces) if call.draft is None else read_draft(call.draft)
        )
        known = known_names(self.broker)
        if call.text is None:
            return self._checked(base, known, call.replaces)
        if len(call.text) > limits.SENTENCE_LENGTH:
            raise LimitError(f"A rule's sentence can have at most {limits.SENTENCE_LENGTH} characters.")
        reading = read_sentence(call.text, Names(packaged.vocabulary(), known, self.now))
        view = self._checked(
            reading.draft(base), known, call.replaces, reading.unread_words, reading.doubted_words
        )
        return replace(view, refusal=reading.refusal or view.refusal, notes=[*reading.hints, *view.notes])

    @method
    async def compile(self, call: CompileRuleCall) -> CompiledPreview:
        """The parser's preview, unless a model makes sense of what that left over."""
        config, text = self.broker.config, call.text
        parsed = self.preview(PreviewRuleCall(text=text, draft=call.draft, replaces=call.replaces))
        known = known_names(self.broker)
        names = Names(packaged.vocabulary(), known, self.now)
        reading = read_sentence(text, names)
        if not (config.settings.model.enabled and reading.wants_help):
            return _by_parser(parsed)
        if config.settings.model.audience is Audience.REMOTE and not call.ask_model:
            return replace(_by_parser(parsed), model_offered=True)
        base = read_draft(to_data(parsed.draft))
        try:
            answer = await ask(config.settings.model, rule_question(text, config, names.now))
            compiled = compile_rule(answer, text, reading, base, names)
        except OmaDigestError as error:
            return _by_parser(parsed, f"The model did not help. {error}")
        view = self._checked(
            compiled.draft, known, call.replaces, compiled.unread_words, compiled.unread_words
        )
        if view.stopped:
            return _by_model(view, "The model could not explain every word.")
        if view.refusal:
            return _by_parser(parsed, f"The model's draft was refused. {view.refusal}")
        doubted = " ".join(compiled.doubted_words)
        doubt = f" Check that it has understood: {doubted}" if doubted else ""
        return _by_model(view, f"A model drafted this rule.{doubt}")

    def _checked(
        self,
        draft: Draft,
        known: Known,
        replaces: str | None,
        unread_words: Sequence[str] = (),
        doubted_words: Sequence[str] = (),
    ) -> PreviewView:
        """Checks a draft from anyone, a model included. One that is refused has a reason and no token."""
        config, now = self.broker.config, self.now
        if refusal := why_stopped(draft, doubted_words):
            # Removing a chip would hand the form a draft that its sentence stops.
            return replace(refusal_view(draft, known, refusal, unread_words, now), stopped=True, chips=[])
        try:
            rule = rule_from(draft, config, known.apps, now, replaces)
        except BadInputError as error:
            return refusal_view(draft, known, str(error), unread_words, now)
        return offer_view(rule, known, self._previews.offer(rule, config.rules, now), unread_words, now)

    def _starting_point(self, entry_id: str | None, replaces: str | None) -> Draft:
        if replaces is not None:
            rule = find_rule(self.broker.config.rules, replaces)
            return Draft(
                action=rule.action, priority=rule.priority, template=rule.template, **scope_fields(rule)
            )
        ready = self._ready(entry_id) if entry_id else []
        return ready[0].draft if ready else Draft()

    def _ready(self, some_id: str) -> list[Ready]:
        """What is most worth muting needs nobody, and so is an item with no entry."""
        if item := next((each for each in self.broker.items() if each.id == some_id), None):
            return for_source(item.origin, item.author, item.place, self.broker.config, self.now)
        return for_entry(self.broker.entry(some_id, self.now), self.broker.config, self.now)

    @method
    def accept(self, call: AcceptRuleCall) -> AcceptedRule:
        rules = self._current()
        self._previews.forget_until(self.broker.progress.forgotten_at)
        rule = self._previews.accepted(call.token, rules, self.now)
        was_open = self.broker.open_count(self.now)
        stored = self._store({rule.id: rule})
        self._previews.spend(call.token)
        note, offers = self._about_popups() if rule.action is RuleAction.IGNORE else ("", False)
        closed = max(0, was_open - self.broker.open_count(self.now))
        return AcceptedRule(**vars(stored), rule=rule.id, closed=closed, offer_closing=offers, note=note)

    def _about_popups(self) -> tuple[str, bool]:
        """With the first mute: what becomes of its popups, and whether closing them is on offer."""
        server = self._quiet.server
        if self.broker.config.settings.quiet.close_muted or self.broker.progress.closing_offered:
            return "", False
        self.broker.closing_offered()
        if server and not server.can.clear:
            return (
                f"Muted popups still show: {server.label} does not let OmaDigest close another app's. "
                "A quiet mode holds them back."
            ), False
        return "Muted popups still show. OmaDigest can close them as they appear.", True

    @method
    def enable(self, call: EnableRuleCall) -> RuleList:
        return self._store({call.id: replace(find_rule(self._current(), call.id), enabled=call.enabled)})

    @method
    def move(self, call: MoveRuleCall) -> RuleList:
        rules = [rule for rule in self._current() if not rule.has_ended(self.now)]
        changed = moved(rules, find_rule(rules, call.id), call.position - 1)
        return self._store({rule.id: rule for rule in changed})

    @method
    def delete(self, call: DeleteRuleCall) -> RuleList:
        return self._store({find_rule(self._current(), call.id).id: None})

    @method
    def dismiss(self, call: DismissRuleSuggestionCall) -> RuleList:
        if all(each.id != call.id for each in rule_suggestions(self.broker, self.now)):
            raise NotFoundError("There is no such suggestion. `omadigest rules` lists them.")
        self.broker.dismiss_suggestion(call.id, self.now)
        return rules_view(self.broker, self.now)

    def _current(self) -> tuple[Rule, ...]:
        """The file may have been edited a moment ago, before the watcher has said so."""
        self.runtime.reload()
        return self.broker.config.rules

    def _store(self, changed: dict[str, Rule | None]) -> RuleList:
        ended = {rule.id: None for rule in self.broker.config.rules if rule.has_ended(self.now)}
        self.runtime.files.change_rules(ended | changed)
        self.runtime.reload()
        return rules_view(self.broker, self.now)


def _by_parser(view: PreviewView, *notes: str) -> CompiledPreview:
    noted = replace(view, notes=[*view.notes, *notes])
    return CompiledPreview(**vars(noted), by_model=False, model_offered=False)


def _by_model(view: PreviewView, note: str) -> CompiledPreview:
    noted = replace(view, notes=[note, *view.notes])
    return CompiledPreview(**vars(noted), by_model=True, model_offered=False)
