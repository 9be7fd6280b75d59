"""A sentence in, and out comes a draft with the words that are not in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from omadigest.core.records.base import record
from omadigest.core.records.rule import Match, RuleAction, Scope, Topic
from omadigest.core.records.template import GENERAL
from omadigest.core.records.vocabulary import Intent, Urgency
from omadigest.core.rules.checks import may_interrupt
from omadigest.core.rules.matching import given
from omadigest.core.rules.periods import opposite
from omadigest.core.rules.phrases.grammar import apply_grammar
from omadigest.core.rules.phrases.naming import give_values, read_quoted_names
from omadigest.core.rules.phrases.outline import HIDING, Outline, outline
from omadigest.core.rules.phrases.qualifiers import doubt_qualifiers
from omadigest.core.rules.phrases.things import matches_of
from omadigest.core.rules.phrases.times import combined
from omadigest.core.rules.phrases.tokens import Names, tokenize
from omadigest.core.rules.phrases.vocabulary import JOINS, STRANGE, VALUES, Role, Token
from omadigest.core.rules.previews import Draft, scope_fields

_NO_ACTION = 'Say what should happen: "mute …", "hold …", "put … on top" or "always let … through".'
_TAKES_BACK = "That takes a rule back. To do so, disable or delete the rule that you have."
_ONLY = 'Say where that holds, as in "from Slack, only show DMs", or say "mute everything except …".'
_CLOSED = {"urgencies": tuple(Urgency), "intents": tuple(Intent)}
_SCOPING = (Role.APP, Role.KIND, Role.SERVICE, Role.PLACE, Role.ENTITY)
_WHO = (Role.PERSON, Role.PLACE)
_UNSPOKEN = JOINS | {Role.FILLER, Role.STOP}


@record
class ParsedSentence:
    action: RuleAction | None
    template: str | None
    scope: Scope
    priority: int | None
    unread_words: tuple[str, ...]
    doubted_words: tuple[str, ...]
    """Those of the unread words that may be a limit. The others give a reason."""
    hints: tuple[str, ...]
    """How a misspelt name was read, or what an unknown one may have been meant for."""
    refusal: str
    """Why there is no action."""

    @property
    def wants_help(self) -> bool:
        """No model can do what a rule cannot, and a sentence about privacy should reach none."""
        return self.refusal == _NO_ACTION if self.refusal else bool(self.doubted_words)

    def draft(self, base: Draft) -> Draft:
        """`base` has what a sentence may leave unsaid."""
        priority = base.priority if self.priority is None else self.priority
        fields = scope_fields(self.scope)
        return replace(base, action=self.action, template=self.template, priority=priority, **fields)


def read_sentence(sentence: str, names: Names) -> ParsedSentence:
    tokens = tokenize(sentence, names)
    priority = _priority(tokens)
    read_quoted_names(tokens, names)
    apply_grammar(tokens, names.vocabulary.grammar)
    found = outline(tokens, names.vocabulary.grammar)
    give_values(tokens, sentence, names)
    refusal = _refusal(found, tokens, names)
    if any(token.values == ("review-queue",) for token in tokens):
        # What belongs in a queue of reviews is not every word about a pull request.
        for token in (each for each in tokens if each.values == (Topic.PULL_REQUESTS,)):
            token.role, token.values = Role.INTENT, (Intent.REVIEW,)
    is_only = found.wish == "only"
    if is_only:
        _turn_round(found)
    scope = _scope(found, names)
    if is_only and not (found.exceptions and (scope.when or scope.until or found.subject)):
        refusal = refusal or _ONLY
    if found.wish == "alert":
        _pass_over_event(found)
    _doubt_leftovers(found, scope)
    if found.wish in (*HIDING, "gripe"):
        doubt_qualifiers(tokens, found.subject, names)
    # Who wants to be interrupted only by some things has not asked to lose the others.
    is_soft = is_only and any(token.role in (Role.NOW, Role.PING) for token in tokens)
    action = None if refusal else _action("hold" if is_soft else found.wish, scope)
    template = next((token.values[0] for token in tokens if token.role is Role.TEMPLATE), GENERAL)
    return ParsedSentence(
        action=action,
        template=template if action is RuleAction.DIGEST else None,
        scope=scope,
        priority=priority,
        unread_words=_words(
            [token for token in tokens if token.doubted or token.in_passing or token.role is Role.ASIDE]
        ),
        doubted_words=_words([token for token in tokens if token.doubted]),
        hints=tuple(_hints(tokens, names)),
        refusal=refusal,
    )


def _priority(tokens: Sequence[Token]) -> int | None:
    telling = [token for token in tokens if token.role is not Role.FILLER]
    for word, number in pairwise(telling):
        if word.role is Role.PRIORITY and number.text.isdecimal():
            word.role = number.role = Role.FILLER
            return int(number.text)
    return None


def _refusal(found: Outline, tokens: Sequence[Token], names: Names) -> str:
    reasons = names.vocabulary.grammar["refusals"]
    for token in tokens:
        is_a_mode = token.role is Role.QUIET and found.wish in (*HIDING, "only")
        if (token.role is Role.CANNOT or is_a_mode) and not token.in_passing:
            token.doubted = True
            rest = takewhile(lambda each: each.role is Role.CANNOT, tokens[tokens.index(token) + 1 :])
            words = " ".join(each.text for each in (token, *rest))
            return str(reasons["situation" if is_a_mode else token.values[0]]).format(words=words)
    if found.wish == "none":
        return _TAKES_BACK
    for token in tokens:
        if token.role is Role.RELATION and not token.in_passing:
            token.doubted = True
            return str(reasons["relation"]).format(words=token.text)
    return "" if found.wish else _NO_ACTION


def _action(wish: str, scope: Scope) -> RuleAction:
    if wish == "alert":
        return RuleAction.NOTIFY if all(map(may_interrupt, scope.alternatives)) else RuleAction.SHOW
    return RuleAction.IGNORE if wish in ("only", "gripe") else RuleAction(wish)


def _turn_round(found: Outline) -> None:
    """ "Only show DMs from Slack" is "mute Slack unless DMs"."""
    tokens = found.subject
    values = [token for token in tokens if token.values and token.role in VALUES | {Role.UNKNOWN}]
    pivots = (token for token in tokens if token.role in (Role.ONLY, Role.IF))
    pivot = next((each for each in pivots if values and values[0].start < each.start), None)
    if pivot and any(token.start > pivot.start for token in tokens if token in values or token.when):
        scope = [token for token in tokens if token.start < pivot.start]
    elif any(token.when for token in tokens) and tokens[0].role is not Role.TIME and len(values) == 1:
        scope = values
    else:
        apps = [token for token in values if token.role in (Role.APP, Role.KIND)]
        scope = apps or [token for token in values if token.role in _SCOPING]
        scope = [] if len(scope) == len(values) else _unlisted(scope, tokens)
        scope += [token for token in tokens if token.role is Role.TIME]
    for token in found.exceptions[0] if found.exceptions else ():
        token.doubted = True
    found.subject, found.exceptions = scope, [[token for token in tokens if token not in scope]]


def _unlisted(scope: Sequence[Token], tokens: Sequence[Token]) -> list[Token]:
    """In "only Priya and PagerDuty", the app is one of the things that are wanted."""
    for one, join, other in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if join.role in (Role.AND, Role.OR) and (one in scope) != (other in scope):
            return [token for token in scope if token not in (one, other)]
    return list(scope)


def _scope(found: Outline, names: Names) -> Scope:
    hides = found.wish in (*HIDING, "only", "gripe")
    alternatives = matches_of(found.subject, names, hides=hides) or [Match()]
    when, until = combined(found.subject)
    unless: list[Match] = []
    for exception in found.exceptions:
        spared = matches_of(exception, names, hides=False)
        period, end = combined(exception)
        if period and not (spared or when or end):
            when = opposite(period)
        elif period or end or not spared:
            for token in exception:
                token.doubted |= token.role not in _UNSPOKEN
        for match in spared:
            if alternatives == [Match()] and match.apps and len(given(match)) > 1 and not spared[1:]:
                # "All but failures from GitHub" is about GitHub.
                alternatives, match = [Match(apps=match.apps)], replace(match, apps=())
            if narrowed := _without(alternatives, match):
                alternatives = narrowed
            else:
                unless.append(match)
    return Scope(
        match=alternatives[0], also=tuple(alternatives[1:]), unless=tuple(unless), when=when, until=until
    )


def _without(alternatives: Sequence[Match], spared: Match) -> list[Match]:
    """ "Unless critical" is simply the other urgencies. Empty for any exception that is not so plain."""
    (name, values), *others = given(spared).items() or [("", ())]
    if others or name not in _CLOSED or alternatives[1:]:
        return []
    left = tuple(each for each in getattr(alternatives[0], name) or _CLOSED[name] if each not in values)
    return [replace(alternatives[0], **{name: left})] if left else []  # type: ignore[arg-type]


def _pass_over_event(found: Outline) -> None:
    """In "tell me if my VPN drops", all that the VPN says will do. What a person does, no rule can tell."""
    named = [token for token in found.subject if token.values and token.role in VALUES | {Role.UNKNOWN}]
    opener = next((token for token in found.subject if token.role is Role.IF), None)
    if not (opener and named) or any(token.start < opener.start or token.role in _WHO for token in named):
        return
    for before, token in pairwise(found.subject):
        is_verb = before in named or before.role in (Role.BE, Role.ASIDE)
        if is_verb and token.role is Role.UNKNOWN and not token.values and token.start > named[0].start:
            token.role = Role.ASIDE


def _doubt_leftovers(found: Outline, scope: Scope) -> None:
    for token in (*found.subject, *(token for exception in found.exceptions for token in exception)):
        is_lost = token.role in STRANGE and not token.values
        token.doubted |= is_lost or (token.role is Role.TEMPLATE and found.wish in HIDING)
    is_placed = any(match.places or match.people or match.direct is False for match in scope.alternatives)
    for token in found.subject:
        # "Mute it for an hour" does not mean everything, nor "the Slack channel" all of Slack.
        token.doubted |= token.role is Role.PRONOUN and scope.match == Match()
        token.doubted |= token.role is Role.ROOM and not is_placed


def _hints(tokens: Sequence[Token], names: Names) -> Iterator[str]:
    for token in tokens:
        if token.doubted and token.role in STRANGE and (near := names.known.near(token.text)):
            yield f"Did you mean {near}?"
        elif token.role in (Role.PERSON, Role.PLACE, Role.APP) and token.values and not token.in_passing:
            typed = token.text.casefold().split()[0].strip("#@")
            if names.mended(typed) != typed:
                meant = names.known.apps.label(token.values[0]) if token.role is Role.APP else token.values[0]
                yield f"Did you mean {meant}? “{token.text}” was read so."
        elif (
            token.role in VALUES
            and not token.in_passing
            and names.mended(typed := token.text.casefold()) != typed
        ):
            yield f"“{token.text}” was read as “{token.phrase}”."


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    # The two halves of a contraction share one place in the sentence.
    places = {token.start: token.text for token in tokens}
    return tuple(word for text in places.values() for word in text.split())
