"""Which notifications a sentence means. Where a match cannot say the same, the words are reported."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from omadigest.core.records.vocabulary import Intent, Source, Urgency
from omadigest.core.rules.phrases.tokens import Names, Token, next_role, report
from omadigest.core.rules.phrases.vocabulary import FIELDS, JOINS, LINKS, VALUES, VERBS, Role

Fields: TypeAlias = dict[Role, list[str]]

# Only these have an opposite that a match can list.
_CLOSED: dict[Role, list[str]] = {Role.URGENCY: [*Urgency], Role.INTENT: [*Intent], Role.SOURCE: [*Source]}
_PROJECT = re.compile("[A-Z][A-Z0-9]{1,9}")
_NAME_WORDS = 3
_HARMLESS = LINKS | JOINS | {Role.SHOW, Role.WISH}


def settle_values(tokens: Sequence[Token], names: Names) -> None:
    """Leaves every value with the role of its field."""
    _read_projects(tokens)
    has_intent = any(token.role is Role.INTENT for token in tokens)
    has_entity = any(token.role is Role.ENTITY for token in tokens)
    named = {app for token in tokens if token.role is Role.APP for app in token.values}
    for index, token in enumerate(tokens):
        if token.role is Role.ROUGHLY:
            token.role, token.reported = Role.URGENCY, True
        elif token.role is Role.KIND:
            apps = tuple(app for kind in token.values for app in names.kinds.get(kind, ()))
            # "Gmail mail" is just Gmail, but "Slack and all chat" is a list.
            only_describes = named.intersection(apps) and (
                _neighbours(tokens, index)[0] is Role.APP or not _is_listed(tokens, index)
            )
            token.role, token.values = Role.FILLER if only_describes else Role.APP, apps
        elif token.role is Role.SUBJECT:
            beside_a_key = has_entity and Role.ENTITY in _neighbours(tokens, index) and _names_one(tokens)
            explained = beside_a_key or (has_intent and not _stands_alone(tokens, index))
            token.role = Role.FILLER if explained else Role.INTENT if token.values else Role.UNREAD


def _names_one(tokens: Sequence[Token]) -> bool:
    """A ticket or a pull request, as against a whole repository."""
    keys = [token.values[0] for token in tokens if token.role is Role.ENTITY]
    return all(key.startswith("task:") or "#" in key or "!" in key for key in keys)


def _neighbours(tokens: Sequence[Token], index: int) -> tuple[Role | None, Role | None]:
    return next_role(tokens[index::-1], 0), next_role(tokens, index)


def _is_listed(tokens: Sequence[Token], index: int) -> bool:
    return any(role in (Role.AND, Role.OR) for role in _neighbours(tokens, index))


def _stands_alone(tokens: Sequence[Token], index: int) -> bool:
    """In "failures and pull requests", but not in "builds or tests fail"."""
    before, after = _neighbours(tokens, index)
    return bool(tokens[index].values) and _is_listed(tokens, index) and Role.INTENT not in (before, after)


def _read_projects(tokens: Sequence[Token]) -> None:
    for token, noun in pairwise(tokens):
        is_tickets = noun.text.lower() in ("ticket", "tickets", "issues", "tasks", "project")
        if token.role is Role.UNKNOWN and is_tickets and _PROJECT.fullmatch(token.text):
            token.role, token.values = Role.ENTITY, (f"task:{token.text}",)


def guess_apps(tokens: Sequence[Token], names: Names, sentence: str, *, hides: bool) -> list[str]:
    """Reads an unknown name as an app where only an app fits. It may be a person, unless called an app."""
    guessed = []
    has_app = any(token.role is Role.APP for token in tokens)
    has_value = any(token.role in FIELDS for token in tokens)
    runs = [
        list(run) for unknown, run in groupby(tokens, lambda token: token.role is Role.UNKNOWN) if unknown
    ]
    for run in runs:
        before = next_role(tokens[tokens.index(run[0]) :: -1], 0)
        after = next_role(tokens, tokens.index(run[-1]))
        name = sentence[run[0].start : run[-1].end]
        is_proper = len(run) <= _NAME_WORDS and all(token.text[0].isupper() for token in run)
        in_a_list = bool({before, after} & JOINS) and _is_beside_an_app(tokens, run)
        is_all_there_is = (
            len(run) == 1 and name[0].isalpha() and (in_a_list or (not has_value and len(runs) == 1))
        )
        if before is Role.UNREAD or not ((is_proper and (in_a_list or not has_app)) or is_all_there_is):
            continue
        may_be_a_person = any(token.role is Role.FROM for token in tokens if token.start < run[0].start)
        beside = tokens[max(0, tokens.index(run[0]) - 1) : tokens.index(run[-1]) + 2]
        is_called_an_app = any(token.phrase in ("app", "application") for token in beside)
        for token in run:
            token.role, token.values = Role.APP, (names.app_id(name),)
            token.reported = not is_called_an_app and (hides or may_be_a_person or not is_proper)
        guessed.append(name)
    return guessed


def _is_beside_an_app(tokens: Sequence[Token], run: Sequence[Token]) -> bool:
    first, last = tokens.index(run[0]), tokens.index(run[-1])
    sides = (tokens[max(0, first - 2) : first][::-1], tokens[last + 1 : last + 3])
    return any(len(side) == 2 and side[0].role in JOINS and side[1].role is Role.APP for side in sides)


def collect(tokens: Sequence[Token]) -> Fields:
    """Values of one field are alternatives, and all fields must fit. Anything else is reported."""
    fields: Fields = {}
    last: int | None = None
    for index, token in enumerate(tokens):
        if token.role not in FIELDS or set(token.values) <= set(fields.get(token.role, ())):
            continue
        between = tokens[last + 1 : index] if last is not None else ()
        if last is not None and _starts_another_rule(tokens[last], between, token, fields):
            report([each for each in tokens[index:] if each.role in FIELDS])
            break
        if last is not None and tokens[last].role is token.role:
            joins = [each for each in between if each.role in JOINS]
            if not joins and token.role is not Role.URGENCY:
                _keep_the_narrower(tokens[last], token, fields)
                continue
            if token.role is Role.TERM and any(each.role is Role.SAYS for each in tokens):
                # "Says A and B" may mean both, which a match cannot ask for.
                for join in joins:
                    join.reported = join.role is Role.AND
        fields.setdefault(token.role, []).extend(token.values)
        last = index
    return fields


def _starts_another_rule(last: Token, between: Sequence[Token], token: Token, fields: Fields) -> bool:
    """As in "Slack mentions and GitHub reviews", which is not every pairing, and "Spotify or newsletters"."""
    if last.role is token.role:
        return False
    joins = [index for index, each in enumerate(between) if each.role in (Role.AND, Role.OR)]
    if token.role in fields or not joins:
        return token.role in fields
    rest = between[joins[-1] + 1 :]
    adds_a_condition = rest and not any(each.role in (Role.ANYTHING, *VERBS) for each in rest)
    return between[joins[-1]].role is Role.OR or not adds_a_condition


def _keep_the_narrower(first: Token, second: Token, fields: Fields) -> None:
    """Two values that must both hold, as in "GitHub mail" and "failed reviews"."""
    if second.values == (Intent.UPDATE,):
        return
    if first.values == (Intent.SYSTEM,) or first.values == (Intent.UPDATE,):
        fields[first.role] = [*fields[first.role][:-1], *second.values]
        first.reported = first.values == (Intent.SYSTEM,)
    else:
        second.reported = True


def subtract(fields: Fields, exception: Sequence[Token]) -> None:
    """Narrows the fields by an exception, as far as they can express it."""
    opener, *words = exception
    if next_role(exception, 0) is Role.NOT and opener.role is Role.BUT:
        next(token for token in words if token.role is Role.NOT).role = Role.FILLER
    values = [token for token in words if token.role in FIELDS]
    is_doubled = any(token.role in (Role.NOT, Role.NON, Role.UNLESS, Role.BUT, Role.ONLY) for token in words)
    closed = [] if is_doubled else [token for token in values if token.role in _CLOSED]
    for token in values:
        # "All but failures from GitHub" is about GitHub.
        is_scope = token.role in (Role.APP, Role.ENTITY) and closed and token.start > closed[-1].start
        if is_scope and token.role not in fields and not any(each.role in JOINS for each in words):
            fields[token.role] = list(token.values)
            token.role = Role.FILLER
    for token in closed:
        left = [value for value in fields.get(token.role, _CLOSED[token.role]) if value not in token.values]
        if left:
            fields[token.role] = left
        else:
            token.reported = True
    is_either = len({token.role for token in closed}) == 1 or any(token.role in JOINS for token in words)
    lost = [token for token in words if token not in closed and token.role not in _HARMLESS]
    if lost or not closed or not is_either:
        opener.reported = True
        report(lost if closed and is_either else words)


def keep_only(fields: Fields, tokens: Sequence[Token]) -> bool:
    """Turns "only these" into what is left to ignore, if a match can say that."""
    closed = [role for role in fields if role in _CLOSED]
    if len(closed) != 1 or not (
        left := [each for each in _CLOSED[closed[0]] if each not in fields[closed[0]]]
    ):
        report([token for token in tokens if token.role is Role.ONLY or token.role in VALUES])
        return False
    fields[closed[0]] = left
    return True
