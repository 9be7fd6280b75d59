"""A second look at a sentence that hides: each word that it passes over must be known to be harmless."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import Intent
from omadigest.core.rules.phrases.actions import Wish
from omadigest.core.rules.phrases.tokens import Token, next_role
from omadigest.core.rules.phrases.vocabulary import FIELDS, JOINS, LINKS, VERBS, Hiding, Role

_LOOSE = LINKS | {Role.WISH, Role.PRIORITY}
_REPORTED = (Role.UNREAD, Role.UNKNOWN)


def report_doubts(tokens: Sequence[Token], main: Sequence[Token], wish: Wish, words: Hiding) -> None:
    """A word lost from an exception widens it, and so hides less. Most checks need only `main`."""
    for token in (
        *_loose_words(tokens, main, words),
        *_stretched_values(main, words, is_kept=wish.keeps_only),
        *_spared_mentions([token for token in tokens if wish.keeps_only or token not in main], tokens),
        *_afterthoughts(main),
        *_contrary_verbs(main, wish),
    ):
        token.reported = True


def _loose_words(tokens: Sequence[Token], main: Sequence[Token], words: Hiding) -> Iterator[Token]:
    """As in "flagged mail", "Slack from mark" and "Slack messages I have read"."""

    def is_loose(token: Token) -> bool:
        return token in main and token.role in _LOOSE and token.first_role in _LOOSE and not token.values

    for run in (list(run) for loose, run in groupby(tokens, is_loose) if loose):
        before = tokens[: tokens.index(run[0])]
        after = next(iter(tokens[tokens.index(run[-1]) + 1 :]), None)
        # A word that is already reported is the better explanation.
        if after is None or after.role not in _REPORTED:
            place = _place(before, after, main)
            yield from (token for token in run if not _is_harmless(token, run, place, words))


@record
class _Place:
    """Where a run of words that the rule passes over stands."""

    before: Token | None
    after: Token | None
    leads_to_verb: bool
    leads_to_value: bool
    opens: bool
    """Nothing has been named yet, or a clause starts."""


def _place(before: Sequence[Token], after: Token | None, main: Sequence[Token]) -> _Place:
    def is_value(token: Token) -> bool:
        return token not in main or bool(token.values) or token.first_role in (Role.SUBJECT, *_REPORTED)

    leads_to_verb = after is not None and after in main and after.role in (*VERBS, Role.NOT, Role.ONLY)
    return _Place(
        before=before[-1] if before else None,
        after=after,
        leads_to_verb=leads_to_verb,
        leads_to_value=after is not None and is_value(after) and not leads_to_verb,
        opens=not any(map(is_value, before)) or (leads_to_verb and before[-1].role in (*JOINS, Role.BUT)),
    )


def _is_harmless(token: Token, run: Sequence[Token], place: _Place, words: Hiding) -> bool:
    before, after, phrase = place.before, place.after, token.phrase
    if token.role is Role.SAYS:
        return after is not None and bool(after.values) and after.role in (Role.TERM, Role.FILLER)
    if token.role in (Role.FROM, Role.ABOUT):
        return place.leads_to_value or (run[-1].phrase in ("it", "them") and place.leads_to_verb)
    if token.role is Role.WISH and (place.opens or (before and before.role is Role.NOT)):
        return True
    if before and phrase in words.courtesies:
        # "Slack thanks messages"
        return not any(each.role is Role.ANYTHING for each in run[run.index(token) :])
    if before and token.text.istitle() and phrase in words.first_names:
        return False
    if phrase == "that" and token is run[0] and place.opens:
        # "Mute that Slack message"
        return False
    if phrase == "for" and not place.opens and after and after.values == (Intent.MEETING,):
        # "Turn Slack off for meetings" is a time.
        return False
    follows = before.first_role if before and token is run[0] else None
    in_a_condition = any(each.phrase in words.openers for each in run)
    return (
        phrase in words.anywhere | words.courtesies
        or (follows is Role.APP and token.text.endswith(("'s", "’s")))
        or (follows is Role.KIND and phrase in words.after_kinds)
        or (follows is Role.URGENCY and phrase in words.after_urgencies)
        or (place.leads_to_value and phrase in words.links | words.openers)
        or (place.leads_to_value and in_a_condition and phrase in words.in_conditions)
        or (place.leads_to_verb and phrase in words.before_verbs)
        or (place.opens and phrase in words.lead_in)
    )


def _stretched_values(main: Sequence[Token], words: Hiding, *, is_kept: bool) -> Iterator[Token]:
    """Those that the rule can only match together with more. What is kept may be stretched."""
    values = [token for token in main if token.role in FIELDS]
    intents = {value for token in values if token.role is Role.INTENT for value in token.values}
    apps = {value for token in values if token.role is Role.APP for value in token.values}
    has_key = any(token.role is Role.ENTITY for token in values)
    for index, token in enumerate(main):
        links = _links_before(main, index)
        if token.role is Role.TERM:
            # A sender or a channel, while a term also finds what others write about them.
            is_stretched = Role.SAYS not in links and (token.text[0] == "#" or Role.FROM in links)
        elif token.role is Role.APP:
            # In "Slack and Slack emails", the second name narrows what follows.
            is_repeated = token.first_role is Role.APP and any(
                each.values == token.values and each.end <= token.start for each in values
            )
            is_stretched = is_repeated or (Role.ABOUT in links and "mention" in main[index - 1].phrase)
        elif token.first_role is Role.KIND:
            is_stretched = bool(apps & words.mixed_apps) or Role.ABOUT in _links_before(main, index + 2)
        elif token.first_role is Role.SUBJECT and token.role is Role.FILLER:
            # "Failed tests" are not all failures.
            is_the_intent = token.phrase.startswith(("reminder", "event")) and intents == {Intent.MEETING}
            is_stretched = not (is_kept or is_the_intent or (has_key and not intents))
        else:
            # With no app beside them, "updates" may be those of software.
            is_narrow = token.phrase in words.narrow or (token.phrase in ("update", "updates") and not apps)
            is_stretched = token.role is Role.INTENT and is_narrow and not is_kept
        if is_stretched:
            yield token


def _links_before(tokens: Sequence[Token], index: int) -> set[Role]:
    start = index
    while 0 < start <= len(tokens) and tokens[start - 1].role in LINKS:
        start -= 1
    return {token.role for token in tokens[start:index]}


def _spared_mentions(spared: Sequence[Token], tokens: Sequence[Token]) -> Iterator[Token]:
    """A message that names the user and asks for something is read as a request, and would be hidden."""
    for token in spared:
        is_even = Role.EVEN in {each.role for each in tokens[: tokens.index(token)]}
        if token.role is Role.INTENT and token.values == (Intent.MENTION,) and not is_even:
            yield token


def _afterthoughts(main: Sequence[Token]) -> Iterator[Token]:
    """In "mute Slack, mentions only", the mentions may be what to mute or what to keep."""
    places = [index for index, token in enumerate(main) if token.role in FIELDS]
    for first, second in pairwise(places):
        between = main[first + 1 : second]
        roles = {token.role for token in between}
        ends = any(token.text in ".;!?" or token.phrase in ("so", "then", "instead") for token in between)
        is_a_list = main[first].role is main[second].role and not ends and Role.BUT not in roles
        is_restated = bool(roles & {Role.MUTE, Role.HOLD}) or {Role.BUT, Role.ONLY} <= roles
        if roles & {Role.PAUSE, Role.BUT} and not (is_a_list or is_restated):
            yield main[second]


def _contrary_verbs(main: Sequence[Token], wish: Wish) -> Iterator[Token]:
    """As in "mute Slack right now" and "mute Slack but only show mentions"."""
    roles = {token.role for token in main}
    if Role.MUTE not in roles or Role.NOT in roles or wish.keeps_only or wish.template:
        return
    for index, token in enumerate(main):
        is_put_off = next_role(main, index) is Role.LATER
        if token.role in (Role.NOW, Role.SHOW, Role.MISS) and not is_put_off:
            yield token
