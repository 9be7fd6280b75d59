"""Which notifications a list of things means. Where a match cannot say the same, the words are doubted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeAlias

from omadigest.core.documents import validated
from omadigest.core.records.rule import Match, Topic
from omadigest.core.records.vocabulary import AppKind, Intent
from omadigest.core.rules.matching import given
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.phrases.vocabulary import JOINS, VALUES, Role, Token

_Fields: TypeAlias = dict[str, Any]

_WHERE = (Role.APP, Role.KIND, Role.SERVICE, Role.SOURCE)
_WHO = (Role.PERSON, Role.PLACE)
_CARRIERS = (AppKind.CHAT, AppKind.MESSENGER, AppKind.MAIL)
# These mostly reach a desktop as mail, or as a bot in a chat.
_SERVICES = (AppKind.TRACKER, AppKind.PAGING)
_URGENT = ("urgent", "emergency")
_WENT_WELL = ("finished", "complete", "completed", "succeeded", "successful", "successfully", "done")
# "Outlook mail" is not all of Outlook.
_MIXED_APPS = frozenset({"outlook", "teams", "zoom"})


def matches_of(tokens: Sequence[Token], names: Names, *, hides: bool) -> list[Match]:
    """One for each alternative. `hides` holds a word to its narrowest sense."""
    things: list[list[Token]] = [[]]
    for token in tokens:
        if token.role in JOINS:
            things.append([])
        elif token.values and token.role in VALUES | {Role.UNKNOWN}:
            things[-1].append(token)
    things = _with_lists([thing for thing in things if thing], names)
    # "Slack and Teams mentions", and then "Slack mentions and requests".
    for right, left in pairwise(things[::-1]):
        if _are_alike(left[-1], right[0], names):
            left += _lacking(left, right, names)
    for left, right in pairwise(things):
        if _are_alike(left[-1], right[0], names) or (
            _class(right[0]) != "where" == _class(left[0])
            and (_class(left[1:2][0] if left[1:] else left[0]) == _class(right[0]))
        ):
            right[:0] = _lacking(right, left, names)
    found: list[Match] = []
    for thing in things:
        match = _match(thing, names, hides=hides)
        _add(found, _by_any_route(match, names))
        if match.urgencies and not (hides or match.terms) and any(token.phrase in _URGENT for token in thing):
            # A chat app never marks a message critical, whatever it says.
            _add(found, _by_any_route(replace(match, urgencies=(), terms=_URGENT), names))
    return found


def _with_lists(things: Sequence[list[Token]], names: Names) -> list[list[Token]]:
    """A bare value carries on the list that the thing before it ends with."""
    found: list[list[Token]] = []
    for thing in things:
        last = found[-1][-1] if found else None
        is_bare = not thing[1:] and thing[0].role in (Role.APP, Role.ENTITY, Role.TERM, *_WHO)
        if (
            last
            and is_bare
            and found[-1][1:]
            and last.role is thing[0].role
            and _are_alike(last, thing[0], names)
        ):
            last.values += thing[0].values
        else:
            found.append(thing)
    return found


def _class(token: Token) -> str:
    return "where" if token.role in _WHERE else token.role if token.role in _WHO else "what"


def _are_alike(one: Token, other: Token, names: Names) -> bool:
    if one.role is other.role is Role.APP:
        kinds = {names.known.apps.kind(token.values[0]) for token in (one, other)}
        return len(kinds) == 1 or kinds <= set(_CARRIERS) or kinds <= set(_SERVICES)
    return _class(one) == _class(other) or {one.role, other.role} == {Role.PERSON, Role.APP}


def _lacking(thing: Sequence[Token], other: Sequence[Token], names: Names) -> list[Token]:
    def slot(token: Token) -> str:
        return "carrier" if _is_carrier(token, names) else _class(token)

    has = set(map(slot, thing))
    head = other[0] if other[0].start > thing[0].start else other[-1]
    return [token for token in other if token is not head and slot(token) not in has]


def _is_carrier(token: Token, names: Names) -> bool:
    kinds = map(names.known.apps.kind, token.values) if token.role is Role.APP else token.values
    return token.role in (Role.APP, Role.KIND) and any(kind in _CARRIERS for kind in kinds)


def _match(thing: Sequence[Token], names: Names, *, hides: bool) -> Match:
    fields = _routes([token for token in thing if token.role in (Role.APP, Role.KIND)], names)
    # The vague "updates" gives way to any other intent.
    for token in sorted(thing, key=lambda each: each.values == (Intent.UPDATE,)):
        if token.role is Role.FLAG:
            name, _, value = token.values[0].partition("=")
            token.doubted |= fields.setdefault(name, value != "no") != (value != "no")
        elif token.role is Role.ROUGHLY:
            token.doubted, fields["urgencies"] = True, token.values
        elif token.role not in (Role.APP, Role.KIND):
            _put(fields, Role.TERM if token.role is Role.UNKNOWN else token.role, token, token.values)
            if hides and token.role is Role.INTENT:
                _narrow(fields, token, names)
    if "entities" in fields and any(key.startswith("task:") or "#" in key for key in fields["entities"]):
        fields.pop("topics", None)
    if fields.get("apps") == ("gitlab",):
        fields["entities"] = tuple(key.replace("gh:", "gl:") for key in fields.get("entities", ()))
    if fields.get("intents") == (Intent.UPDATE,) and "updates" in (token.phrase for token in thing):
        # "Jira updates" are all that Jira sends, and with nothing beside them they may be software's.
        if len(fields) > 1 and not hides:
            del fields["intents"]
        elif len(thing) == 1:
            fields = {"topics": (Topic.SOFTWARE_UPDATES,)}
            thing[0].doubted |= not names.known.has(Match(**fields))
    return _borne_out(validated(Match, fields), thing, names)


def _narrow(fields: _Fields, token: Token, names: Names) -> None:
    """For a phrase that names only a part of its intent."""
    if terms := names.vocabulary.narrow.get(token.phrase):
        _put(fields, Role.TERM, token, terms)
    if token.values == (Intent.MEETING,) and re.search("reminder|calendar (?!invit)", token.phrase):
        # A colleague's "can we move our call?" is about a meeting too.
        fields["topics"] = (Topic.REMINDERS,)


def _borne_out(match: Match, thing: Sequence[Token], names: Names) -> Match:
    """A word that is only guessed to be a term is doubted, unless something that was seen matches."""
    guessed = [token for token in thing if token.role is Role.UNKNOWN]
    if guessed or match.intents == (Intent.COMPLETION,):
        borne_out = (each for each in _readings(match, names) if names.known.has(_by_any_route(each, names)))
        if found := next(borne_out, None):
            return found
    for token in guessed:
        token.doubted = True
    return match


def _readings(match: Match, names: Names) -> Iterator[Match]:
    """The match, and then what else its words may stand for in the notifications that were seen."""
    yield match
    if len(match.terms) == 1:
        yield from (replace(match, terms=(form,)) for form in names.known.forms(match.terms[0]))
    if match.intents == (Intent.COMPLETION,) and not match.terms[1:]:
        # "Backup finished" is read as a system notice.
        rest = (*match.terms, *match.all_terms)
        yield replace(match, intents=(Intent.SYSTEM,), terms=_WENT_WELL, all_terms=rest)


def _put(fields: _Fields, name: str, token: Token, values: tuple[str, ...]) -> None:
    if name not in fields or name in (Role.PERSON, Role.PLACE, Role.URGENCY):
        fields[name] = (*fields.get(name, ()), *values)
    elif name == Role.TERM and not (values[1:] and fields[name][1:]):
        one, fields[name] = sorted((values, fields[name]), key=len)
        fields["all_terms"] = (*fields.get("all_terms", ()), *one)
    elif values != (Intent.UPDATE,) and not set(values) <= set(fields[name]):
        # Both must hold, as in "failed reviews". "CI tests" are builds either way.
        token.doubted |= token.role is not Role.TOPIC


def _routes(tokens: Sequence[Token], names: Names) -> _Fields:
    """ "GitHub mail" and "Slack in Firefox" name a service, and what carries it."""
    apps = names.known.apps
    named = list(dict.fromkeys(app for token in tokens if token.role is Role.APP for app in token.values))
    kinds = [token for token in tokens if token.role is Role.KIND]
    of_kind = [app for token in kinds[:1] for kind in token.values for app in apps.of_kind(kind)]
    for token in kinds:
        is_another = token.values != kinds[0].values
        token.doubted |= is_another or not of_kind or not _MIXED_APPS.isdisjoint(named)
    carriers = [app for app in named if app in of_kind] or of_kind
    if not kinds and named[1:]:
        carriers = [app for app in named if apps.carries_others(app)]
        carriers = carriers or [app for app in named if apps.kind(app) in _CARRIERS]
    services = [app for app in named if app not in carriers]
    if carriers and services:
        return {"apps": tuple(carriers), "services": tuple(services)}
    return {"apps": tuple(carriers or named)} if tokens else {}


def _by_any_route(match: Match, names: Names) -> Match:
    """ "Jira" also means its mail, for a user who gets any."""
    known = names.known
    if match.services or not match.apps or any(known.apps.kind(app) in _CARRIERS for app in match.apps):
        return match
    if known.has(Match(services=match.apps), unless=Match(apps=match.apps)):
        return replace(match, apps=(), services=match.apps)
    return match


def _add(found: list[Match], match: Match) -> None:
    """Two that differ in one list are one."""
    new = given(match)
    for index, other in enumerate(found):
        old = given(other)
        differing = [name for name in new if new[name] != old.get(name)]
        if old.keys() == new.keys() and not differing[1:]:
            lists = {name: (*old[name], *new[name]) for name in differing}
            if "all_terms" not in lists and all(isinstance(getattr(match, name), tuple) for name in lists):
                found[index] = replace(other, **lists)  # type: ignore[arg-type]
                return
    found.append(match)
