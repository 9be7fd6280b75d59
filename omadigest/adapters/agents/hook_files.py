"""Puts our hooks into an agent's settings file, and takes them out again."""

import json
import re
from collections.abc import Container
from dataclasses import dataclass
from difflib import unified_diff

from omadigest.adapters.agents.json_edits import JsonNode, appended, parse, removed
from omadigest.adapters.agents.known import HookedAgent
from omadigest.adapters.config.disk import UnreadableError, read_text, write_text
from omadigest.api.errors import BadInputError, StorageError

# The second is the hook that earlier manuals gave. Beside ours, it would list each wait twice.
_OURS = re.compile(
    r"""omadigest'? hook (?:claude-code|codex)\b|^jq -r \.message \| omadigest push "Claude Code is w"""
)
_SECONDS = 3


@dataclass(frozen=True)
class HookChange:
    agent: HookedAgent
    before: str
    after: str

    @property
    def diff(self) -> list[str]:
        name = str(self.agent.path)
        return list(unified_diff(self.before.splitlines(), self.after.splitlines(), name, name, lineterm=""))

    def apply(self) -> None:
        if _read(self.agent) != self.before:
            raise StorageError(f"{self.agent.path} has changed meanwhile. Run the command again.")
        write_text(self.agent.path, self.after)


def adding(agent: HookedAgent, program: str) -> HookChange:
    # Exit status 2 would block the agent, and a missing program would be reported at every step.
    command = f"{program} hook {agent.app} 2>/dev/null || true"
    group = {"hooks": [{"type": "command", "command": command, "timeout": _SECONDS}]}
    before = _read(agent)
    text = _without_ours(agent, before if before.strip() else "{}\n", keeping=[command])
    for event in agent.events:
        root = _parsed(agent, text)
        hooks = root.member("hooks")
        groups = hooks.member(event) if hooks else None
        if hooks is None:
            text = appended(text, root, {event: [group]}, "hooks")
        elif groups is None:
            text = appended(text, hooks, [group], event)
        elif not any(_command(handler) == command for each in groups.children for handler in _handlers(each)):
            text = appended(text, groups, group)
    return HookChange(agent, before, text)


def removing(agent: HookedAgent) -> HookChange:
    before = _read(agent)
    return HookChange(agent, before, _without_ours(agent, before) if before.strip() else before)


def _read(agent: HookedAgent) -> str:
    try:
        return read_text(agent.path) or ""
    except UnreadableError as error:
        raise StorageError(f"Cannot use {agent.path}: {error}.") from None


def _parsed(agent: HookedAgent, text: str) -> JsonNode:
    try:
        root = parse(text)
    except json.JSONDecodeError as error:
        raise BadInputError(f"{agent.path} is not JSON: {error.msg}, in line {error.lineno}.") from None
    hooks = root.value.get("hooks", {}) if isinstance(root.value, dict) else None
    if not (
        isinstance(hooks, dict) and all(isinstance(hooks.get(event, []), list) for event in agent.events)
    ):
        raise BadInputError(f'{agent.path} must hold an object, whose "hooks" has a list for each event.')
    return root


def _handlers(group: JsonNode) -> list[JsonNode]:
    handlers = group.member("hooks")
    return handlers.children if handlers else []


def _command(handler: JsonNode) -> str:
    command = handler.member("command")
    return str(command.value) if command else ""


def _without_ours(agent: HookedAgent, text: str, keeping: Container[str] = ()) -> str:
    while found := _first_of_ours(_parsed(agent, text), keeping):
        text = removed(text, *found)
    return text


def _first_of_ours(root: JsonNode, keeping: Container[str]) -> tuple[JsonNode, JsonNode] | None:
    """The largest part that holds nothing but one of our hooks, with its parent."""
    hooks = root.member("hooks")
    for groups in hooks.children if hooks else ():
        for group in groups.children:
            handlers = group.member("hooks")
            for handler in _handlers(group):
                if (
                    hooks
                    and handlers
                    and _OURS.search(_command(handler))
                    and _command(handler) not in keeping
                ):
                    nesting = ((handlers, handler), (groups, group), (hooks, groups))
                    return next((pair for pair in nesting if pair[0].children[1:]), (root, hooks))
    return None
