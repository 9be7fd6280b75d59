"""A model reads a sentence that the phrase parser could not. It sees no notification, and emits one draft."""

from dataclasses import replace
from datetime import datetime
from typing import Literal

from omadigest.core.clock import instant
from omadigest.core.config import Config
from omadigest.core.documents import validated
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
from omadigest.core.records.base import Instant, record
from omadigest.core.records.rule import Match, Period, RuleAction, Weekday
from omadigest.core.records.template import GENERAL
from omadigest.core.records.vocabulary import AppKind, Intent, Source, Urgency
from omadigest.core.rules.checks import hides
from omadigest.core.rules.description import FLAG_WORDS
from omadigest.core.rules.matching import given
from omadigest.core.rules.phrases.parser import ParsedSentence, read_sentence
from omadigest.core.rules.phrases.rewording import with_values, with_verb
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.previews import Draft

_NO_ACTION = "none"


class _Conditions(ModelReply):
    apps: tuple[str, ...] = ()
    app_kinds: tuple[AppKind, ...] = ()
    sources: tuple[Source, ...] = ()
    intents: tuple[Intent, ...] = ()
    urgencies: tuple[Urgency, ...] = ()
    entities: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    flags: tuple[Literal["direct", "mentions_me", "bots", "bulk"], ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.apps, *self.entities, *self.terms, *self.people, *self.places)


class _Policy(_Conditions):
    action: RuleAction | Literal["none"]
    template: str = ""
    unless: tuple[_Conditions, ...] = ()
    days: tuple[Weekday, ...] = ()
    hours: str = ""
    until: str = ""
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


def rule_question(sentence: str, config: Config, now: datetime) -> Question:
    templates = {template.id: template.name for template in permitted_templates(config.templates, config)}
    conditions = {
        "apps": list_of(TEXT),
        "app_kinds": list_of(choice(AppKind)),
        "sources": list_of(choice(Source)),
        "intents": list_of(choice(Intent)),
        "urgencies": list_of(choice(Urgency)),
        "entities": list_of(TEXT),
        "terms": list_of(TEXT),
        "people": list_of(TEXT),
        "places": list_of(TEXT),
        "flags": list_of(choice(FLAG_WORDS)),
    }
    policy = fields(
        action=choice([*RuleAction, _NO_ACTION]),
        template=choice(["", *templates]),
        **conditions,
        unless=list_of(fields(**conditions)),
        days=list_of(choice(Weekday)),
        hours=TEXT,
        until=TEXT,
        unread_words=list_of(TEXT),
    )
    asked = compact({"templates": templates, "now": f"{now:%a %Y-%m-%dT%H:%M}", "sentence": sentence})
    return Question(task=Task.RULE, turns=(asked,), schema=fields(emit_attention_policy=policy))


def compile_rule(answer: str, sentence: str, parsed: ParsedSentence, base: Draft, names: Names) -> Compiled:
    """The draft still has to pass the checks on any rule, and be accepted by the user."""
    policy = read_answer(_Emitted, answer).emit_attention_policy
    said = sentence.casefold()
    if not isinstance(policy.action, RuleAction):
        raise UnusableAnswerError("It found no rule in the sentence.")
    named = [words for part in (policy, *policy.unless) for words in part.words]
    if any(words.casefold() not in said for words in named):
        raise UnusableAnswerError("It used words that are not in the sentence.")
    unread = tuple(words for words in policy.unread_words if words.strip() and words.casefold() in said)
    accounted = " ".join((*unread, *named)).casefold()
    doubted = tuple(word for word in parsed.doubted_words if word.casefold() not in accounted)
    sure = parsed.scope
    draft = replace(
        parsed.draft(base),
        action=policy.action,
        template=policy.template or GENERAL if policy.action is RuleAction.DIGEST else None,
        # What the parser was sure of stays, if the model left it out.
        match=_no_wider(_match(policy, names), sure.match),
        unless=tuple(_match(part, names) for part in policy.unless) or sure.unless,
        when=sure.when
        or (Period(days=policy.days, hours=policy.hours) if policy.days or policy.hours else None),
        until=sure.until or _end(policy.until, names),
    )
    if not hides(draft.action):
        return Compiled(draft=draft, unread_words=unread, doubted_words=doubted)

    # A model's word is not enough to hide anything, so the parser reads the sentence again with its help.
    plainer = with_values(sentence, [_match(part, names) for part in (policy, *policy.unless)], names)
    if parsed.action is None:
        plainer = with_verb(plainer, policy.action, named, names)
    again = read_sentence(plainer, names)
    if left := [*(word for words in unread for word in words.split()), *again.doubted_words]:
        return Compiled(draft=draft, unread_words=tuple(dict.fromkeys(left)), doubted_words=())
    if again.action is None:
        raise UnusableAnswerError("The sentence does not ask for what it drafted.")
    return Compiled(draft=again.draft(base), unread_words=(), doubted_words=doubted)


def _match(part: _Conditions, names: Names) -> Match:
    of_kinds = [names.known.apps.of_kind(kind) for kind in part.app_kinds]
    if not all(of_kinds):
        raise UnusableAnswerError("It named a kind of app of which none is known.")
    listed = part.model_dump(include=set(_Conditions.model_fields) - {"app_kinds", "flags"})
    apps = (*part.apps, *(app for of_kind in of_kinds for app in of_kind))
    return validated(Match, {**listed, "apps": apps, **{str(flag): True for flag in part.flags}})


def _end(until: str, names: Names) -> Instant | None:
    try:
        return instant(datetime.fromisoformat(until), names.known.config.zone) if until else None
    except (ValueError, OverflowError):
        raise UnusableAnswerError("It gave an end that is no time.") from None


def _no_wider(match: Match, sure: Match) -> Match:
    # A name that the parser could only guess at is the model's to place.
    kept = given(sure).keys() - given(match).keys() - ({"services"} if match.apps or match.people else set())
    return replace(match, **{name: getattr(sure, name) for name in kept})
