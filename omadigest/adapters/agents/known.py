"""The agents whose hooks can be set up, and what their events mean.

From code.claude.com/docs/en/hooks and developers.openai.com/codex/hooks.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class HookedAgent:
    app: str
    label: str
    home_variable: str
    home: str
    file: str
    events: tuple[str, ...]
    advice: str

    @property
    def path(self) -> Path:
        return Path(os.environ.get(self.home_variable) or self.home).expanduser() / self.file


AGENTS = {
    agent.app: agent
    for agent in (
        HookedAgent(
            app="claude-code",
            label="Claude Code",
            home_variable="CLAUDE_CONFIG_DIR",
            home="~/.claude",
            file="settings.json",
            events=(
                "Notification",
                "UserPromptSubmit",
                "PostToolUse",
                "PostToolUseFailure",
                "Stop",
                "SessionEnd",
            ),
            advice="Restart the sessions that are running.",
        ),
        HookedAgent(
            app="codex",
            label="Codex",
            home_variable="CODEX_HOME",
            home="~/.codex",
            file="hooks.json",
            events=("PermissionRequest", "Stop", "UserPromptSubmit", "PostToolUse", "SessionEnd"),
            advice="Codex runs them once you have trusted them under /hooks.",
        ),
    )
}

_WAITING_TYPES = (
    None, "permission_prompt", "worker_permission_prompt", "idle_prompt",
    "elicitation_dialog", "elicitation_url_dialog", "agent_needs_input",
)  # fmt: skip
_COMMAND_LENGTH = 200


def waits_for(agent: HookedAgent, event: Mapping[str, Any]) -> str | None:
    """What it now waits for, "" if it has moved on, and None if the event does not say."""
    match event.get("hook_event_name"):
        case "Notification":
            is_waiting = event.get("notification_type") in _WAITING_TYPES
            return str(event.get("message") or "It needs your input") if is_waiting else None
        case "PermissionRequest":
            tool = event.get("tool_input")
            command = tool.get("command") if isinstance(tool, dict) else None
            return f"Approval requested: {command or event.get('tool_name') or 'a tool'}"[:_COMMAND_LENGTH]
        case "Stop" if "Notification" not in agent.events:
            # It will never say that it has gone idle.
            return "It has finished its turn"
        case name:
            # One subagent may work on while the session is blocked.
            return "" if name in agent.events and not event.get("agent_id") else None
