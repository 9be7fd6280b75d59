"""Which action a sentence asks for."""

from collections.abc import Sequence
from itertools import pairwise

from omadigest.core.records.base import record
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.template import GENERAL
from omadigest.core.rules.phrases.tokens import Token, next_role, report
from omadigest.core.rules.phrases.vocabulary import JOINS, LINKS, VALUES, VERBS, Role

_LEADING = (Role.MUTE, Role.HOLD, Role.SHOW, Role.ALERT)
_ALERTS = ("alert", "ping", "pag", "buzz")


@record
class Wish:
    action: RuleAction | None
    """None where the sentence takes a rule back: "stop muting Slack"."""
    template: str | None = None
    negated: bool = False
    keeps_only: bool = False
    """As in "only show me failures", which ignores the rest."""


def read_action(tokens: Sequence[Token]) -> Wish | None:
    """A rule has one action, so a clause that asks for another is reported."""
    chosen: Wish | None = None
    clauses = _clauses(tokens)
    for clause in clauses:
        _report_verbs_used_as_nouns(clause)
        wish = _wish(clause, is_alone=len(clauses) == 1)
        if wish is None and _is_an_aside(clause, tokens):
            report(clause)
        if wish is None or (chosen and (wish.action, wish.template) == (chosen.action, chosen.template)):
            continue
        # "Don't show me Slack, hold it" says first what is not wanted, and then what is.
        restates = chosen and (chosen.negated or wish.template) and not _names_something(clause)
        if chosen is None or (restates and not wish.negated):
            chosen = wish
        elif _names_something(clause) or not wish.negated:
            report(clause)
    return chosen


def _is_an_aside(clause: Sequence[Token], tokens: Sequence[Token]) -> bool:
    """As in "I need Teams, but mute Slack", where Teams is not one more app to mute."""
    elsewhere = {token.role for token in tokens if token not in clause}
    return any(token.role in VALUES & elsewhere for token in clause)


def _report_verbs_used_as_nouns(clause: Sequence[Token]) -> None:
    """As in "mute Slack group messages" and "ignore Jira summaries"."""
    lead = next((index for index, token in enumerate(clause) if token.role in VERBS | VALUES), len(clause))
    if not any(token.role in _LEADING for token in clause[lead : lead + 1]):
        return
    for before, token in pairwise(clause[lead:]):
        is_a_noun_place = before.role in (*VALUES, *_LEADING, Role.ANYTHING, Role.ABOUT, Role.UNREAD)
        is_spare = token.role in (*_LEADING, Role.DIGEST, Role.WISH, Role.UNDO) and " " not in token.text
        if is_a_noun_place and is_spare and token.text.lower() not in ("off", "through", "alert"):
            token.role = Role.UNREAD


def _names_something(tokens: Sequence[Token]) -> bool:
    return any(token.role in VALUES or token.role is Role.UNKNOWN for token in tokens)


def _clauses(tokens: Sequence[Token]) -> list[list[Token]]:
    """A comma or an "and" starts a clause only if a verb of its own follows; otherwise it joins a list."""
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        if token.role in JOINS or token.role is Role.BUT:
            pieces.append([])
        pieces[-1].append(token)
    clauses = pieces[:1]
    for piece in pieces[1:]:
        roles = {token.role for token in piece}
        completes = not roles & (VERBS - {Role.LATER, Role.NOW, Role.TEMPLATE, Role.DIGEST})
        has_verb = any(token.role in VERBS or token.role is Role.NOT for token in clauses[-1])
        opens = next_role(piece, 0) in (VERBS - {Role.LATER, Role.NOW}) | {Role.NOT, Role.WISH}
        if opens or (not completes and has_verb) or (has_verb and Role.WISH in roles and roles & VERBS):
            clauses.append(piece)
        else:
            clauses[-1] += piece
    return clauses


def _is_negated(clause: Sequence[Token]) -> bool:
    """A "not" that belongs to something else, as in "tell me when it did not run", is reported."""
    negated = False
    for index, token in enumerate(clause):
        if token.role is not Role.NOT:
            continue
        before = [each.role for each in clause[:index] if each.role not in LINKS | JOINS]
        following = next_role(clause, index)
        opens = not set(before) - {Role.WISH} or (before[-1] is Role.SHOW and token.text.lower() != "not")
        before_its_verb = not VERBS.intersection(before) and following in (*VERBS, Role.WISH, None)
        if (opens or before_its_verb) and not negated:
            negated = True
        else:
            token.role = Role.UNREAD
    return negated


def _wish(clause: Sequence[Token], *, is_alone: bool) -> Wish | None:
    negated = _is_negated(clause)
    roles = {token.role for token in clause}
    if Role.UNDO in roles:
        return Wish(action=None)
    if negated:
        # Who wants no alerts may still want the digest.
        only_alerts = any(token.role is Role.ALERT and token.phrase.startswith(_ALERTS) for token in clause)
        return Wish(action=_opposite(roles | {Role.NOW} if only_alerts else roles), negated=True)
    templates = [token for token in clause if token.role is Role.TEMPLATE]
    if templates and (Role.MUTE not in roles or _is_a_drop_into(clause, templates[0])):
        report(templates[1:])
        return Wish(action=RuleAction.DIGEST, template=templates[0].values[0])
    report(templates)
    return _plain_wish(roles | {Role.WISH} if is_alone else roles)


def _is_a_drop_into(clause: Sequence[Token], template: Token) -> bool:
    """To drop or filter reviews into a queue is not to mute them."""
    before = [token.text.lower() for token in clause if token.end <= template.start]
    return bool({"drop", "dump", "toss", "filter"} & set(before) and {"in", "into", "to"} & set(before[-2:]))


def _plain_wish(roles: set[Role]) -> Wish | None:
    if roles & {Role.HOLD, Role.LATER}:
        return Wish(action=RuleAction.HOLD)
    if Role.MUTE in roles:
        return Wish(action=RuleAction.IGNORE)
    if Role.DIGEST in roles:
        return Wish(action=RuleAction.DIGEST, template=GENERAL)
    if roles & {Role.ALERT, Role.NOW}:
        return Wish(action=RuleAction.NOTIFY)
    if Role.ONLY in roles and roles & {Role.SHOW, Role.WISH}:
        return Wish(action=RuleAction.IGNORE, keeps_only=True)
    return Wish(action=RuleAction.NOTIFY) if Role.SHOW in roles else None


def _opposite(roles: set[Role]) -> RuleAction | None:
    if Role.MISS in roles:
        return RuleAction.NOTIFY
    if roles & {Role.MUTE, Role.HOLD, Role.TEMPLATE}:
        return None
    return RuleAction.HOLD if roles & {Role.LATER, Role.NOW} else RuleAction.IGNORE
