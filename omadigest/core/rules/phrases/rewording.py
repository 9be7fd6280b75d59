"""Puts what a model made of a sentence's unknown words back into it, for the parser to check."""

from collections.abc import Iterable
from itertools import groupby

from omadigest.core.records.rule import RuleAction
from omadigest.core.rules.phrases.tokens import Names, tokenize
from omadigest.core.rules.phrases.vocabulary import Role


def with_topics(sentence: str, terms: Iterable[str], names: Names) -> str:
    """Quotes the terms that follow "about". Elsewhere, an unknown word may be a person or a place."""
    wanted = {term.casefold() for term in terms}
    telling = [token for token in tokenize(sentence, names) if token.role is not Role.FILLER]
    runs = [list(run) for _, run in groupby(telling, lambda token: token.role)]
    for index in reversed(range(1, len(runs))):
        run = runs[index]
        start, end = run[0].start, run[-1].end
        is_topic = run[0].role is Role.UNKNOWN and runs[index - 1][0].role is Role.ABOUT
        if is_topic and sentence[start:end].casefold() in wanted:
            sentence = f'{sentence[:start]}"{sentence[start:end]}"{sentence[end:]}'
    return sentence


def with_verb(sentence: str, action: RuleAction, names: Names) -> str:
    """Where a sentence lacks an action and has just one unknown word, that word is the action."""
    unknown = [token for token in tokenize(sentence, names) if token.role is Role.UNKNOWN]
    if len(unknown) != 1:
        return sentence
    return f"{sentence[: unknown[0].start]}{action}{sentence[unknown[0].end :]}"
