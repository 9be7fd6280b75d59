"""Cuts a sentence into clauses, and finds what each asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from omadigest.core.rules.phrases.vocabulary import STRANGE, VALUES, VERBS, Role, Token

BREAKS = (Role.COMMA, Role.STOP, Role.BECAUSE, Role.BUT, Role.UNLESS, Role.EVEN)
_OF_A_REMARK = frozenset({Role.SELF, Role.BE, Role.GRIPE, Role.BECAUSE})
OF_A_LIMIT = (Role.IF, Role.FROM, Role.IN, Role.ABOUT, Role.SAYS, Role.ONLY)
_ORDERS = (Role.MUTE, Role.HOLD, Role.RAISE)


@dataclass(eq=False)
class RuleClause:
    opener: Role | None
    tokens: list[Token]
    wish: str = ""
    """One of the grammar's wishes."""

    @property
    def roles(self) -> set[Role]:
        return {token.role for token in self.tokens}

    @property
    def names_something(self) -> bool:
        return bool(self.roles & (VALUES | STRANGE | {Role.REST})) or any(
            token.phrase in ("everything", "all") for token in self.tokens
        )

    @property
    def first(self) -> Role | None:
        return next((token.role for token in self.tokens if token.role not in BREAKS), None)

    @property
    def is_fragment(self) -> bool:
        """It cannot stand alone, as "when CI fails" and "on weekends" cannot."""
        is_whole = bool(self.wish or self.roles & _OF_A_REMARK)
        return self.opener is not Role.BECAUSE and (self.first in OF_A_LIMIT or not is_whole)

    @property
    def is_order(self) -> bool:
        """As against "I don't care about Jira", which may be only the reason for an order."""
        return (
            bool(self.roles & VERBS)
            and self.opener is not Role.BECAUSE
            and Role.SELF not in self.roles
            and self.wish != "gripe"
        )


def split_clauses(tokens: Sequence[Token], grammar: Mapping[str, Any]) -> list[RuleClause]:
    pieces = [RuleClause(None, [])]
    for token in tokens:
        last = pieces[-1]
        has_order = any(piece.roles & VERBS for piece in pieces)
        is_timing = token.role in (Role.LATER, Role.TEMPLATE, Role.DIGEST) or token.until is not None
        if token.role in BREAKS:
            pieces.append(RuleClause(token.role, [token]))
        elif (
            last.opener is Role.BECAUSE
            and token.role in _ORDERS
            and not has_order
            and last.tokens[-1].role is not Role.NOT
        ):
            # "Since I left the team hide #design"
            pieces.append(RuleClause(None, [token]))
        elif last.opener is Role.UNLESS and last.names_something and is_timing:
            pieces[-2].tokens.append(token)
        elif (
            last.opener in (Role.UNLESS, Role.EVEN)
            and (last.names_something or Role.QUIET in last.roles)
            and not has_order
            and token.role in VERBS | {Role.NOT}
        ):
            # "Anything that is not urgent can wait"
            pieces.append(RuleClause(None, [*pieces.pop(-2).tokens, token]))
        else:
            last.tokens.append(token)
    clauses: list[RuleClause] = []
    for piece in pieces:
        if clauses and piece.opener is Role.COMMA and _is_bare(piece) and _is_list(clauses[-1], piece):
            clauses[-1].tokens += piece.tokens
        elif piece.roles - {Role.COMMA, Role.STOP}:
            clauses.append(piece)
    for clause in clauses:
        wishes = (
            wish for roles, wish in grammar["wishes"] if {Role[r] for r in roles.split()} <= clause.roles
        )
        clause.wish = "" if clause.opener in (Role.UNLESS, Role.EVEN) else next(wishes, "")
    return clauses


def _is_bare(clause: RuleClause) -> bool:
    return not clause.roles & (VERBS | _OF_A_REMARK | {Role.NOT, Role.WISH, Role.FINE, Role.ONLY})


def _is_list(before: RuleClause, piece: RuleClause) -> bool:
    return before.tokens[-1].role in VALUES | STRANGE | {Role.TIME, Role.ROOM} and piece.names_something
