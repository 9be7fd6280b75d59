"""Brings an agent's tmux pane and terminal window to the front."""

import json
import os
import shutil
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from omadigest.adapters.agents.ancestry import lineage
from omadigest.adapters.desktops.commands import ask
from omadigest.api.errors import OmaDigestError, OutOfReachError
from omadigest.core.records.terminal import Terminal

_Raiser = Callable[[int], Awaitable[bool]]


def can_show(terminal: Terminal) -> bool:
    return bool(terminal.tmux_pane or (terminal.processes and _raiser()))


async def show(terminal: Terminal) -> None:
    if terminal.tmux_pane:
        # Where no window can be raised, the pane is at least the one that its terminal shows.
        await _raise(lineage(await _show_pane(terminal)))
    elif not (await _raise_by_id(terminal.window) or await _raise(terminal.processes)):
        raise OutOfReachError("Its terminal has no window that can be raised.")


async def _show_pane(terminal: Terminal) -> int:
    """Returns the process of the client that now shows it."""
    tmux, pane = ("tmux", "-S", terminal.tmux_socket), terminal.tmux_pane
    try:
        await ask(*tmux, "select-window", "-t", pane, ";", "select-pane", "-t", pane)
    except OmaDigestError:
        raise OutOfReachError("Its tmux pane is gone.") from None
    listing = (*tmux, "list-clients", "-F", "#{client_activity} #{client_pid} #{client_name}")
    clients = await ask(*listing, "-t", pane) or await ask(*listing)
    if not clients:
        raise OutOfReachError(f"No terminal shows its tmux session. Run `tmux attach -t {pane}`.")
    _, pid, name = max(clients.splitlines()).split(" ", 2)
    await ask(*tmux, "switch-client", "-c", name, "-t", pane)
    return int(pid)


def _raiser() -> _Raiser | None:
    if os.environ.get("HYPRLAND_INSTANCE_SIGNATURE"):
        return _on_hyprland
    if os.environ.get("SWAYSOCK"):
        return _on_sway
    is_x11 = os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY")
    return _on_x11 if is_x11 and shutil.which("xdotool") else None


async def _raise(processes: Sequence[int]) -> bool:
    raiser = _raiser()
    for pid in processes:
        with suppress(OmaDigestError):
            if raiser and await raiser(pid):
                return True
    return False


async def _raise_by_id(window: int) -> bool:
    """One process may have many windows, and only X11 tells which is meant."""
    with suppress(OmaDigestError):
        if window and _raiser() is _on_x11:
            await ask("xdotool", "windowactivate", str(window))
            return True
    return False


async def _on_sway(pid: int) -> bool:
    await ask("swaymsg", f"[pid={pid}] focus")
    return True


async def _on_hyprland(pid: int) -> bool:
    # Some versions say "ok" to a process that has no window.
    if all(client["pid"] != pid for client in json.loads(await ask("hyprctl", "-j", "clients"))):
        return False
    with suppress(OmaDigestError):
        if await ask("hyprctl", "dispatch", "focuswindow", f"pid:{pid}") == "ok":
            return True
    # With a Lua config it takes only Lua.
    return await ask("hyprctl", "dispatch", f'hl.dsp.focus({{ window = "pid:{pid}" }})') == "ok"


async def _on_x11(pid: int) -> bool:
    windows = await ask("xdotool", "search", "--all", "--pid", str(pid), "--name", ".")
    return await _raise_by_id(int(windows.split()[-1]))
