"""Finds the value of each word that the grammar has taken for a name or a term."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from omadigest.core.records.rule import Match
from omadigest.core.rules.entity_keys import entity_key
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.phrases.vocabulary import Role, Token

_NAME_WORDS = 3
_BARE = (Role.TERM, Role.PERSON, Role.PLACE, Role.APP, Role.ENTITY, Role.NAME, Role.UNKNOWN)


def read_quoted_names(tokens: Sequence[Token], names: Names) -> None:
    """Quotes may also just set off an app, a person, a place, a repository or a template."""
    known = names.known
    for index, token in enumerate(tokens):
        before = {each.role for each in tokens[:index]}
        if token.role is not Role.TERM or token.phrase not in ("quoted", "single") or Role.SAYS in before:
            continue
        term, is_free = token.values[0], not before & {Role.ABOUT, Role.APP}
        if any(each.phrase == "with" for each in tokens[:index]):
            continue
        if template := names.templates.get(term.casefold()):
            token.role, token.values = Role.TEMPLATE, (template,)
        elif "/" in term and (key := entity_key(term)):
            token.role, token.values = Role.ENTITY, (key,)
        elif is_free and (app := known.apps.known(term)):
            token.role, token.values = Role.APP, (app,)
        elif Role.ABOUT not in before and (place := known.place(term)):
            token.role, token.values = Role.PLACE, (place,)
        elif index and tokens[index - 1].role is Role.FROM:
            token.role = Role.PERSON


def give_values(tokens: Sequence[Token], sentence: str, names: Names) -> None:
    """Neighbours with one role are one name. Where nothing was seen of that name, it stays unknown."""
    for run in _runs(tokens):
        first, text = run[0], sentence[run[0].start : run[-1].end]
        role, value = _value(first.role, re.sub("['’]s$", "", text), names)
        if value and (role is Role.TERM or len(run) <= _NAME_WORDS):
            for token in run:
                token.role = Role.FILLER
            first.role, first.values, first.text, first.end = role, (value,), text, run[-1].end
        elif first.role not in (Role.NAME, Role.UNKNOWN):
            for token in run:
                token.role = Role.UNREAD
        elif 1 < len(run) <= _NAME_WORDS:
            for token in run:
                role, value = _value(Role.UNKNOWN, token.text, names)
                token.role, token.values = (role, (value,)) if value else (token.role, ())


def _runs(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    def bare_role(token: Token) -> Role | None:
        return token.role if token.role in _BARE and not (token.values or token.in_passing) else None

    return iter([list(run) for role, run in groupby(tokens, bare_role) if role])


def _value(role: Role, text: str, names: Names) -> tuple[Role, str]:
    known = names.known
    if role is Role.APP:
        return role, known.apps.app_id(text)
    if role is Role.ENTITY:
        return role, f"task:{text}" if re.fullmatch("[A-Z][A-Z0-9]{1,9}", text) else ""
    if role is Role.PLACE:
        return role, known.place(text) or text
    if role is Role.TERM:
        return role, _singular(text, names)
    if known.has(Match(services=(text,))):
        return Role.PERSON if known.called(text) else Role.SERVICE, text
    if role is Role.PERSON:
        return role, "" if known.near(text) or (text.islower() and " " in text) else text
    for term in dict.fromkeys((_singular(text, names), *known.forms(text))):
        if known.has(Match(terms=(term,))):
            return Role.UNKNOWN, term
    # It may be an app or a person, and a service is either.
    return Role.SERVICE, text if role is Role.NAME and not known.near(text) else ""


def _singular(text: str, names: Names) -> str:
    """A term covers its plural, but not the other way round."""
    is_plural = text.endswith("s") and not text.endswith(("ss", "us", "is")) and len(text) > 3
    return text[:-1] if is_plural and names.known.has(Match(terms=(text[:-1],))) else text
