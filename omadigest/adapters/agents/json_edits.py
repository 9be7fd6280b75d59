"""Adds to and removes from a JSON text in place, so that its layout and comments stay."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*[\s\S]*?\*/")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[]}}])")
_TOKEN = re.compile(rf"{_STRING}|[][{{}}]|[^][{{}}\s,:]+")
_INDENT = re.compile(r'^([ \t]+)"', re.MULTILINE)


@dataclass
class JsonNode:
    start: int
    """Where its key begins, if it has one."""
    end: int
    value: Any
    key: str | None = None
    children: list["JsonNode"] = field(default_factory=list)

    def member(self, key: str) -> "JsonNode | None":
        """Of two with one key, parsers take the last."""
        return next((child for child in reversed(self.children) if child.key == key), None)


def parse(text: str) -> JsonNode:
    """Allows comments and last commas. Raises `json.JSONDecodeError`, with the true line."""
    plain = _blanked(_LAST_COMMA, _blanked(_COMMENT, text))
    json.loads(plain)
    tokens = _TOKEN.finditer(plain)
    return _node(next(tokens), tokens)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)


def _node(first: re.Match[str], tokens: Iterator[re.Match[str]]) -> JsonNode:
    children, last = [], first
    while first[0] in "[{" and (last := next(tokens))[0] not in "]}":
        child = _node(next(tokens) if first[0] == "{" else last, tokens)
        if first[0] == "{":
            child.start, child.key = last.start(), json.loads(last[0])
        children.append(child)
    value = json.loads(first.string[first.start() : last.end()])
    return JsonNode(start=first.start(), end=last.end(), value=value, children=children)


def appended(text: str, parent: JsonNode, value: object, key: str | None = None) -> str:
    closer = parent.end - 1
    head, label = text[:closer].rstrip(), "" if key is None else f"{json.dumps(key)}: "
    gap, last_comma = text[len(head) : closer], ""
    if parent.children:
        last = parent.children[-1]
        if "," in _blanked(_COMMENT, text)[last.end : closer]:
            last_comma = ","
        else:
            head = f"{head[: last.end]},{head[last.end :]}"
        if "\n" not in text[parent.start : closer]:
            return f"{head} {label}{json.dumps(value)}{last_comma}{gap}{text[closer:]}"
    step = found[1] if (found := _INDENT.search(text)) else "  "
    line = text[text.rfind("\n", 0, parent.start) + 1 : parent.start + 1]
    margin = "\n" + line[: len(line) - len(line.lstrip())]
    block = f"\n{label}{json.dumps(value, indent=step)}".replace("\n", margin + step)
    return f"{head}{block}{last_comma}{gap if parent.children else margin}{text[closer:]}"


def removed(text: str, parent: JsonNode, child: JsonNode) -> str:
    bare = _blanked(_COMMENT, text)
    head, tail = text[: child.start], text[child.end :]
    if bare[child.end :].lstrip().startswith(","):
        comma = bare.index(",", child.end) - child.end
        tail = tail[:comma] + tail[comma + 1 :]
    elif parent.children[1:]:
        comma = bare.rindex(",", 0, child.start)
        head = head[:comma] + head[comma + 1 :]
    # A line break that ends a comment has to stay.
    follows_comment = len(bare[: child.start].rstrip()) < len(text[: child.start].rstrip())
    if not follows_comment or tail.startswith("\n"):
        head = head.rstrip()
    is_empty = not (parent.children[1:] or follows_comment) and tail.lstrip()[0] in "]}"
    return head + (tail.lstrip() if is_empty else tail)
