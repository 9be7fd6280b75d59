"""Puts what a model made of a sentence's unknown words back into it, for the parser to check."""

from collections.abc import Sequence

from omadigest.core.records.rule import Match, RuleAction
from omadigest.core.rules.phrases.tokens import Names, tokenize
from omadigest.core.rules.phrases.vocabulary import Role


def with_values(sentence: str, parts: Sequence[Match], names: Names) -> str:
    """Marks the unknown words that the model took for a person or a place, which can only narrow a rule."""
    marks = {name.casefold(): "@" for part in parts for name in part.people}
    marks |= {name.casefold(): "#" for part in parts for name in part.places}
    for token in reversed(tokenize(sentence, names)):
        if token.role in (Role.UNKNOWN, Role.NAME) and (mark := marks.get(token.text.casefold())):
            sentence = f"{sentence[: token.start]}{mark}{sentence[token.start :]}"
    return sentence


def with_verb(sentence: str, action: RuleAction, values: Sequence[str], names: Names) -> str:
    """Where a sentence lacks an action and has one unknown word that is no value, that word is the action."""
    unknown = [token for token in tokenize(sentence, names) if token.role in (Role.UNKNOWN, Role.NAME)]
    unknown = [token for token in unknown if token.text.casefold() not in map(str.casefold, values)]
    if len(unknown) != 1:
        return sentence
    return f"{sentence[: unknown[0].start]}{action}{sentence[unknown[0].end :]}"
