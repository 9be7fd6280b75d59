"""Which action a sentence asks for."""

from collections.abc import Sequence

from omadigest.core.records.base import record
from omadigest.core.records.rule import RuleAction
from omadigest.core.records.template import GENERAL
from omadigest.core.rules.phrases.tokens import Token, next_role, report
from omadigest.core.rules.phrases.vocabulary import JOINS, LINKS, VALUES, VERBS, Role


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
    for clause in _clauses(tokens):
        wish = _wish(clause)
        if wish is None or (chosen and (wish.action, wish.template) == (chosen.action, chosen.template)):
            continue
        # "Don't show me Slack, hold it" says first what is not wanted, and then what is.
        restates = chosen and (chosen.negated or wish.template) and not _names_something(clause)
        if chosen is None or (restates and not wish.negated):
            chosen = wish
        elif _names_something(clause) or not wish.negated:
            report(clause)
    return chosen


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


def _wish(clause: Sequence[Token]) -> Wish | None:
    negated = _is_negated(clause)
    roles = {token.role for token in clause}
    if Role.UNDO in roles:
        return Wish(action=None)
    if negated:
        return Wish(action=_opposite(roles), negated=True)
    templates = [token for token in clause if token.role is Role.TEMPLATE]
    if templates and (Role.MUTE not in roles or _is_a_drop_into(clause, templates[0])):
        report(templates[1:])
        return Wish(action=RuleAction.DIGEST, template=templates[0].values[0])
    report(templates)
    return _plain_wish(roles)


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
