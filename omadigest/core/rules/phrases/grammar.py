"""Applies the productions of `grammar.toml`, which give a phrase its role by where it stands."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from omadigest.core.rules.phrases.vocabulary import SILENT, Role, Token

_SYMBOL = re.compile(r"'([^']+)'|([A-Z]+)|([a-z]+)|(\[)|(\])|(\()(?!\?)|(\.)|\s")


def apply_grammar(tokens: Sequence[Token], grammar: Mapping[str, Any]) -> None:
    classes = tuple(grammar["classes"].items())
    for production in grammar["productions"]:
        head, _, pattern = production.partition(" = ")
        role, *values = head.split()
        while _apply_once(Role[role], tuple(values), _compiled(pattern, classes), tokens):
            pass


def _apply_once(
    role: Role, values: tuple[str, ...], pattern: re.Pattern[str], tokens: Sequence[Token]
) -> bool:
    telling = [token for token in tokens if token.role not in SILENT]
    marks = [f"<{token.role.name}:{re.sub('[<>]', '', token.phrase)}>" for token in telling]
    starts = list(accumulate(map(len, marks), initial=0))
    for found in pattern.finditer("".join(marks)):
        focus = telling[starts.index(found.start("focus")) : starts.index(found.end("focus"))]
        if changed := [token for token in focus if token.role is not role]:
            for token in changed:
                token.role, token.values = role, values
            return True
    return False


@lru_cache(maxsize=256)
def _compiled(pattern: str, classes: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    def spelt(symbol: re.Match[str]) -> str:
        words, role, name, opens, closes, group, anything = symbol.groups()
        if name:
            return f"(?:{_SYMBOL.sub(spelt, dict(classes)[name])})"
        if words or role or anything:
            roles = Role[role].name if role else "[A-Z]+"
            return f"(?:<{roles}:(?:{words or '[^>]*'})>)"
        return "(?P<focus>" if opens else ")" if closes else "(?:" if group else ""

    return re.compile(_SYMBOL.sub(spelt, pattern))
