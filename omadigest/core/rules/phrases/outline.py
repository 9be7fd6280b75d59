"""Tells a sentence's clauses apart: the wish, its exceptions, and reasons that are given in passing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from omadigest.core.records.rule import Period
from omadigest.core.rules.periods import WEEK
from omadigest.core.rules.phrases.clauses import BREAKS, OF_A_LIMIT, RuleClause, split_clauses
from omadigest.core.rules.phrases.vocabulary import JOINS, SILENT, STRANGE, VALUES, VERBS, Role, Token

HIDING = ("ignore", "hold")
_ENDS_A_SUBJECT = VERBS | {Role.BE, Role.GRIPE, Role.SELF, Role.TIME, Role.NOT, Role.WISH, Role.FINE}
_RANKS = frozenset({Role.URGENCY, Role.ROUGHLY})
_POINTING = ("that", "this", "those", "these")
_SORTS = (Role.TOPIC, Role.KIND, Role.INTENT, Role.FLAG)
_PERSONAL = ("her", "him", "his")


@dataclass
class Outline:
    wish: str = ""
    subject: list[Token] = field(default_factory=list)
    exceptions: list[list[Token]] = field(default_factory=list)


def outline(tokens: Sequence[Token], grammar: Mapping[str, Any]) -> Outline:
    telling = [token for token in tokens if token.role not in SILENT]
    if not any(token.role in VERBS for token in telling):
        _read_rank_as_verb(telling)
    # "Non-critical Slack" is an exception of one word.
    negated = [[non, value] for non, value in pairwise(telling) if non.role is Role.NON]
    clauses = split_clauses(
        [token for token in telling if not any(token in pair for pair in negated)], grammar
    )
    main = _main(clauses)
    if main is None and any(token.role is Role.ONLY for token in telling):
        # "Slack: only DMs"
        return Outline(wish="only", subject=telling)
    if main is None:
        return Outline(subject=list(tokens))
    found = Outline(wish=main.wish, subject=main.tokens[main.opener is not None :], exceptions=negated)
    remarks = []
    for clause in clauses:
        if clause is not main and not _take_in(
            clause, main, found, clauses.index(clause) < clauses.index(main)
        ):
            remarks.append(clause)
    refers_back = not RuleClause(None, found.subject).names_something or _points_back(main)
    for remark in remarks:
        used = _referent(remark, main) if refers_back else _setting(remark, found)
        refers_back = refers_back and not used
        is_own = bool(remark.roles & {Role.SELF, Role.IF, Role.BECAUSE}) or remark.is_fragment
        if is_own and Role.TIME not in main.roles:
            # "I'm away until Monday"
            used += [token for token in remark.tokens if _is_an_end(token, remark, found)]
        found.subject = [*used, *found.subject]
        _pass_over(remark, used, found)
    return found


def _is_an_end(token: Token, remark: RuleClause, found: Outline) -> bool:
    """ "All day" may only tell of a habit. Where that is unclear, a shorter mute is the safer reading."""
    is_habit = token.phrase.startswith("all ") and (found.wish not in HIDING or Role.GRIPE in remark.roles)
    return token.until is not None and not is_habit


def _points_back(main: RuleClause) -> bool:
    """As "her", "the rest" and "that reminder" do."""
    tokens = main.tokens
    return any(token.phrase in (*_PERSONAL, "there") or token.role is Role.REST for token in tokens) or any(
        before.role in VERBS | {Role.WISH} and word.phrase in _POINTING and noun.role in _SORTS
        for before, word, noun in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def _read_rank_as_verb(tokens: Sequence[Token]) -> None:
    """ "Priya is important" and "Jira is low priority" say what to do."""
    ranks = [token for token in tokens if token.role in _RANKS]
    if not ranks:
        return
    rank = ranks[-1]
    if any(token.role in (Role.NOT, Role.ONLY) for token in tokens[: tokens.index(rank)]):
        return
    before = tokens[tokens.index(rank) - 1]
    is_high = rank.values == ("critical",)
    if before.role is Role.UNLESS:
        before.role, is_high = Role.BE, not is_high
    rank.role, rank.values = Role.RAISE if is_high else Role.HOLD, ()


def _main(clauses: Sequence[RuleClause]) -> RuleClause | None:
    wishing = [clause for clause in clauses if clause.wish not in ("", "keep")]
    wishing = [clause for clause in wishing if clause.wish != "gripe"] or wishing
    orders = [clause for clause in wishing if clause.is_order or clause.wish == "only"] or wishing
    if not orders:
        return None
    # What stands before "so" is the reason.
    orders = orders[next((at for at, each in enumerate(orders) if each.tokens[0].phrase == "so"), 0) :]
    main = orders[0]
    for later in orders[1:]:
        # "Don't show me Slack, hold it" says first what is not wanted, and then what is.
        restates = not later.names_something and Role.NOT not in later.roles and later.opener is not Role.BUT
        softens = main.wish == "ignore" and later.wish in ("hold", "digest") and not later.names_something
        if (
            softens
            or (restates and (Role.NOT in main.roles or later.wish in ("show", "digest")))
            or (Role.REST in later.roles and later.wish in HIDING)
        ):
            main = later
    return main


def _take_in(clause: RuleClause, main: RuleClause, found: Outline, is_before: bool) -> bool:
    """Returns whether the clause is part of the rule."""
    tokens, roles, hides = clause.tokens, clause.roles, main.wish in HIDING
    if clause.opener is Role.EVEN:
        if Role.QUIET in roles and not hides:
            found.wish = "show"
        for token in tokens:
            token.in_passing = token.role not in (Role.EVEN, Role.QUIET)
            # What follows "even critical ones" may be meant for the whole rule.
            token.doubted = hides and token.role in (Role.TIME, Role.IF) and token is not tokens[1]
        return True
    is_contrary = clause.wish not in ("", "only") and (clause.wish in (*HIDING, "gripe")) != hides
    is_spared = is_contrary and clause.opener is not Role.BECAUSE and bool(roles & (VALUES | {Role.TIME}))
    if is_spared and (is_before or not hides) and (not main.names_something or _setting(clause, found)):
        return False
    if is_before and _only_leads_in(clause, main):
        return False
    is_but = clause.opener is Role.BUT
    # "I don't need channels, just DMs"
    is_spared |= hides and not is_before and clause.first is Role.ONLY and Role.NOT in main.roles
    if clause.opener is Role.UNLESS or (is_spared and (hides or is_but)) or (clause.wish == "only" and hides):
        found.exceptions.append(tokens)
    elif is_but and not is_before and clause.first is not Role.ONLY and clause.names_something:
        found.exceptions.append(tokens)
        tokens[0].doubted = clause.wish in HIDING
    elif clause.wish and clause.is_order:
        _add_order(clause, main, found)
    elif clause.is_fragment:
        _add_fragment(clause, main, found, is_before=is_before)
    else:
        return False
    return True


def _only_leads_in(clause: RuleClause, main: RuleClause) -> bool:
    """As in "big day, mute Slack" and "cat pictures in #social again, hide that channel"."""
    roles = clause.roles
    if {Role.PRONOUN, Role.ROOM} <= main.roles and not (clause.wish or main.names_something):
        return True
    if clause.first is Role.IF or clause.opener is Role.UNLESS:
        return False
    if main.tokens[0].phrase == "so" or roles & VERBS:
        return main.tokens[0].phrase == "so"
    if any(token.phrase in _PERSONAL for token in main.tokens):
        return True
    if clause.first is Role.PERSON and Role.UNKNOWN in roles and main.opener is Role.STOP:
        # "Maya signs my paychecks. Top of the list."
        return True
    if roles & VALUES:
        # "Deadline today, hold everything"
        return roles & VALUES <= {Role.INTENT, Role.TOPIC} and any(
            t.phrase == "everything" for t in main.tokens
        )
    if Role.UNKNOWN in roles and not any(token.when for token in clause.tokens):
        return True
    return Role.SELF in roles or not roles & {Role.TIME, Role.CANNOT, Role.QUIET}


def _add_order(clause: RuleClause, main: RuleClause, found: Outline) -> None:
    if clause.wish != main.wish and clause.names_something and main.names_something:
        # A rule has one action.
        for token in clause.tokens:
            token.doubted = token.role not in BREAKS
    else:
        found.subject += [token for token in clause.tokens if token.role is not Role.NOT]


def _add_fragment(clause: RuleClause, main: RuleClause, found: Outline, *, is_before: bool) -> None:
    is_limit = clause.first in OF_A_LIMIT
    words = [token for token in clause.tokens if token is not clause.tokens[0] or token.role not in BREAKS]
    if is_before:
        # "Slack, Teams and Discord can wait"
        is_list = words[-1].role is found.subject[0].role and not is_limit
        found.subject = [*words, *main.tokens[:is_list], *found.subject]
        return
    found.subject += words
    if not is_limit and main.names_something and main.wish in HIDING:
        # In "mute Slack, mentions only", the mentions may be what to mute or what to keep.
        for token in words:
            token.doubted |= token.role in VALUES


def _setting(remark: RuleClause, found: Outline) -> list[Token]:
    """In "Slack is fine, but mute the bots", they are Slack's bots."""
    named = {token.role for token in found.subject} & VALUES
    apps = [token for token in remark.tokens if token.role is Role.APP]
    is_before = remark.tokens[0].start < found.subject[-1].start
    return apps if is_before and named <= {Role.KIND, Role.FLAG, Role.INTENT} and not apps[1:] else []


def _referent(remark: RuleClause, main: RuleClause) -> list[Token]:
    """What "it" or "her" stands for: the remark's subject, with the words next to it that may limit it."""
    tokens, pronouns = remark.tokens, {token.phrase for token in main.tokens}
    if pronouns.intersection(_PERSONAL):
        wanted = (Role.PERSON, Role.NAME, Role.PLACE) if "there" in pronouns else (Role.PERSON, Role.NAME)
        return [token for token in tokens if token.role in wanted]
    if Role.ROOM in main.roles:
        return [token for token in tokens if token.role is Role.PLACE]
    named = [index for index, token in enumerate(tokens) if token.role in VALUES]
    named = named or [index for index, token in enumerate(tokens) if token.role in STRANGE]
    if not named:
        return []
    start = end = named[0]
    while start and tokens[start - 1].role not in _ENDS_A_SUBJECT | set(BREAKS):
        start -= 1
    while end < len(tokens) and tokens[end].role not in _ENDS_A_SUBJECT:
        end += 1
    opens = all(token.role in BREAKS for token in tokens[:start])
    has_verb = end < len(tokens) and tokens[end].role in (Role.BE, Role.GRIPE)
    if opens and (tokens[named[0]].role is Role.PERSON or not has_verb):
        # The first unknown word is the remark's verb: "Dropbox pesters me".
        unlisted = (at for at in range(named[0] + 1, end) if tokens[at - 1].role not in JOINS)
        end = next((at for at in unlisted if tokens[at].role is Role.UNKNOWN), end)
    return [*tokens[start:end], *(token for token in tokens[end:] if token.role in VALUES - _RANKS)]


def _pass_over(remark: RuleClause, used: Sequence[Token], found: Outline) -> None:
    """A remark may be a limit after all: "mute Slack, it's the bots that annoy me"."""
    is_whole_app = all(token.role in (Role.APP, Role.KIND) for token in found.subject if token.role in VALUES)
    # "I'll read them on Friday" is a plan, and no limit.
    has_time = any(token.role is Role.TIME and token not in used for token in found.subject) or any(
        token.phrase == "i will" for token in remark.tokens
    )
    limits = {Role.ONLY} | ({Role.UNREAD} if is_whole_app else set())
    if remark.opener is Role.BECAUSE:
        limits.discard(Role.UNREAD)
        if remark.tokens[0].phrase == "i":
            # Nothing marks where a run-on reason ends.
            limits.add(Role.IF)
    if is_whole_app and any(token.phrase == "it is" for token in remark.tokens):
        limits |= {Role.PERSON, Role.PLACE, Role.FLAG, Role.IF}
    for token in remark.tokens:
        if token not in used and token.role not in JOINS | {Role.STOP}:
            token.in_passing = True
            is_limit = token.role in limits or (token.when not in (None, Period(days=WEEK)) and not has_time)
            token.doubted |= found.wish in HIDING and is_limit
