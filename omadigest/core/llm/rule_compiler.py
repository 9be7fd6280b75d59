"""A model reads a sentence that the phrase parser could not. It sees no notification, and emits one draft."""

from dataclasses import fields as record_fields
from dataclasses import replace
from typing import Literal

from omadigest.core.config import Config
from omadigest.core.llm.cases import permitted_templates
from omadigest.core.llm.schema import (
    TEXT,
    ModelReply,
    UnusableAnswerError,
    choice,
    compact,
    fields,
    list_of,
    read_answer,
)
from omadigest.core.question import Question, Task
from omadigest.core.records.base import record
from omadigest.core.records.rule import Match, RuleAction
from omadigest.core.records.template import GENERAL
from omadigest.core.records.vocabulary import AppKind, Intent, Source, Urgency
from omadigest.core.rules.checks import hides
from omadigest.core.rules.phrases.parser import ParsedSentence, read_sentence
from omadigest.core.rules.phrases.rewording import with_topics, with_verb
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.previews import Draft

_NO_ACTION = "none"


class _Policy(ModelReply):
    action: RuleAction | Literal["none"]
    template: str = ""
    apps: tuple[str, ...] = ()
    app_kinds: tuple[AppKind, ...] = ()
    sources: tuple[Source, ...] = ()
    intents: tuple[Intent, ...] = ()
    urgencies: tuple[Urgency, ...] = ()
    entities: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    unread_words: tuple[str, ...] = ()


class _Emitted(ModelReply):
    emit_attention_policy: _Policy


@record
class Compiled:
    draft: Draft
    unread_words: tuple[str, ...]
    """Those that the model says it left out, and in a rule that hides, any that are still unexplained."""
    doubted_words: tuple[str, ...]
    """Those that only the model claims to have understood."""


def rule_question(sentence: str, config: Config) -> Question:
    templates = {template.id: template.name for template in permitted_templates(config.templates, config)}
    policy = fields(
        action=choice([*RuleAction, _NO_ACTION]),
        template=choice(["", *templates]),
        apps=list_of(TEXT),
        app_kinds=list_of(choice(AppKind)),
        sources=list_of(choice(Source)),
        intents=list_of(choice(Intent)),
        urgencies=list_of(choice(Urgency)),
        entities=list_of(TEXT),
        terms=list_of(TEXT),
        unread_words=list_of(TEXT),
    )
    asked = compact({"templates": templates, "sentence": sentence})
    return Question(task=Task.RULE, turns=(asked,), schema=fields(emit_attention_policy=policy))


def compile_rule(answer: str, sentence: str, parsed: ParsedSentence, base: Draft, names: Names) -> Compiled:
    """The draft still has to pass the checks on any rule, and be accepted by the user."""
    policy = read_answer(_Emitted, answer).emit_attention_policy
    said = sentence.casefold()
    if not isinstance(policy.action, RuleAction):
        raise UnusableAnswerError("It found no rule in the sentence.")
    if any(words.casefold() not in said for words in (*policy.apps, *policy.entities, *policy.terms)):
        raise UnusableAnswerError("It used words that are not in the sentence.")
    if not all(names.kinds.get(kind) for kind in policy.app_kinds):
        raise UnusableAnswerError("It named a kind of app of which none is known.")
    match = Match(
        apps=(*policy.apps, *(app for kind in policy.app_kinds for app in names.kinds[kind])),
        sources=policy.sources,
        intents=policy.intents,
        urgencies=policy.urgencies,
        entities=policy.entities,
        terms=policy.terms,
    )
    is_digest = policy.action is RuleAction.DIGEST
    unread = tuple(words for words in policy.unread_words if words.strip() and words.casefold() in said)
    accounted = " ".join((*unread, *policy.apps, *policy.entities, *policy.terms)).casefold()
    doubted = tuple(word for word in parsed.unread_words if word.casefold() not in accounted)
    draft = replace(
        base,
        action=policy.action,
        match=_no_wider(match, parsed),
        template=policy.template or GENERAL if is_digest else None,
        priority=base.priority if parsed.priority is None else parsed.priority,
    )
    if not hides(draft.action):
        return Compiled(draft=draft, unread_words=unread, doubted_words=doubted)

    # A model's word is not enough to hide anything, so the parser reads the sentence again with its help.
    plainer = with_topics(sentence, policy.terms, names)
    if parsed.action is None:
        plainer = with_verb(plainer, policy.action, names)
    again = read_sentence(plainer, names)
    if left := [*(word for words in unread for word in words.split()), *again.unread_words]:
        return Compiled(draft=draft, unread_words=tuple(dict.fromkeys(left)), doubted_words=())
    if again.action is None:
        raise UnusableAnswerError("The sentence does not ask for what it drafted.")
    return Compiled(
        draft=replace(draft, action=again.action, match=again.match, template=again.template),
        unread_words=(),
        doubted_words=doubted,
    )


def _no_wider(match: Match, parsed: ParsedSentence) -> Match:
    """A condition that the parser was sure of stays, if the model left it out."""
    sure = replace(parsed.match, apps=()) if parsed.guessed_apps else parsed.match
    names = (field.name for field in record_fields(Match))
    return Match(**{name: getattr(match, name) or getattr(sure, name) for name in names})
