"""A sentence in, and out comes a draft with the words that are not in it."""

from collections.abc import Sequence
from itertools import pairwise

from omadigest.core.records.base import record
from omadigest.core.records.rule import Match, RuleAction
from omadigest.core.records.vocabulary import Intent, Source, Urgency
from omadigest.core.rules.checks import hides
from omadigest.core.rules.phrases.actions import read_action
from omadigest.core.rules.phrases.conditions import (
    Fields,
    collect,
    guess_apps,
    keep_only,
    settle_values,
    subtract,
)
from omadigest.core.rules.phrases.doubts import report_doubts
from omadigest.core.rules.phrases.exceptions import split_exceptions
from omadigest.core.rules.phrases.tokens import Names, Token, tokenize
from omadigest.core.rules.phrases.vocabulary import Role

_NO_ACTION = (
    'Say what should happen: "mute …", "hold …", "put … in the digest" or "tell me right away when …".'
)
_TAKES_BACK = "That takes a rule back. To do so, disable or delete the rule that you have."
_ONLY = 'A rule cannot ignore everything else. Name what to leave out, as in "mute Slack unless critical".'


@record
class ParsedSentence:
    action: RuleAction | None
    template: str | None
    match: Match
    priority: int | None
    unread_words: tuple[str, ...]
    guessed_apps: tuple[str, ...]
    """Names that were taken for apps, though no such app is known."""
    refusal: str
    """Why there is no action."""


def read_sentence(sentence: str, names: Names) -> ParsedSentence:
    tokens = tokenize(sentence, names)
    priority = _priority(tokens)
    main, exceptions = split_exceptions(tokens)
    wish = read_action(main)
    settle_values(main, names)
    guessed = guess_apps(main, names, sentence, hides=hides(wish.action)) if wish else []
    fields = collect(main)
    for exception in exceptions:
        settle_values(exception, names)
        subtract(fields, exception)

    refusal = _NO_ACTION if wish is None else _TAKES_BACK if wish.action is None else ""
    if wish and wish.keeps_only and not keep_only(fields, main):
        refusal, fields = _ONLY, {}
    if wish and not refusal and hides(wish.action):
        report_doubts(tokens, main, wish, names.vocabulary.hiding)
    return ParsedSentence(
        action=wish.action if wish and not refusal else None,
        template=wish.template if wish else None,
        match=_match(fields),
        priority=priority,
        unread_words=_unread(tokens),
        guessed_apps=tuple(guessed),
        refusal=refusal,
    )


def _priority(tokens: Sequence[Token]) -> int | None:
    telling = [token for token in tokens if token.role is not Role.FILLER]
    for word, number in pairwise(telling):
        if word.role is Role.PRIORITY and number.text.isdecimal():
            word.role = number.role = Role.FILLER
            word.values = (number.text,)
            return int(number.text)
    return None


def _match(fields: Fields) -> Match:
    def given(role: Role) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fields.get(role, ())))

    on_gitlab = given(Role.APP) == ("gitlab",)
    return Match(
        apps=given(Role.APP),
        sources=tuple(map(Source, given(Role.SOURCE))),
        intents=tuple(map(Intent, given(Role.INTENT))),
        urgencies=tuple(map(Urgency, given(Role.URGENCY))),
        entities=tuple(key.replace("gh:", "gl:", on_gitlab) for key in given(Role.ENTITY)),
        terms=given(Role.TERM),
    )


def _unread(tokens: Sequence[Token]) -> tuple[str, ...]:
    # The two halves of a contraction share one place in the sentence.
    places = {
        token.start: token.text
        for token in tokens
        if token.reported or token.role in (Role.UNREAD, Role.UNKNOWN)
    }
    return tuple(word for text in places.values() for word in text.split())
