"""What the buttons of our own popups do."""

from collections.abc import Callable
from contextlib import suppress

from omadigest.adapters.bus.notifier import Button
from omadigest.adapters.child import python_module
from omadigest.adapters.launch import activation, launch
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.entries.ways import Via
from omadigest.core.records.base import Instant
from omadigest.core.records.people import Verdict
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.going import GoingService

_PANEL_START = 5


class AlertButtons:
    """The first is also the default action: some servers draw no button for that, and others nothing else."""

    def __init__(self, runtime: Runtime, going: GoingService) -> None:
        self._runtime = runtime
        self._going = going

    def to_panel(self, target: str | None) -> dict[str, Button]:
        button = Button(label="Open", press=lambda token: self._runtime.spawn(_show_panel(target, token)))
        return dict.fromkeys(("default", "open"), button)

    def of_entry(self, entry: str, *, may_link: bool) -> dict[str, Button]:
        broker = self._runtime.broker
        go = Button(label="Go", press=lambda token: self._runtime.spawn(self._go(entry, token, may_link)))
        return {
            "default": go,
            "go": go,
            "snooze": self._response("Snooze", lambda now: broker.snooze([entry], now + limits.SNOOZE, now)),
            "can-wait": self._response("Can wait", lambda now: broker.correct(entry, Verdict.CAN_WAIT, now)),
        }

    def _response(self, label: str, respond: Callable[[Instant], object]) -> Button:
        def press(_token: str) -> None:
            with suppress(OmaDigestError):  # It was closed or erased while its alert stayed up.
                respond(self._runtime.now())
            self._runtime.settle()

        return Button(label=label, press=press)

    async def _go(self, entry_id: str, token: str, may_link: bool) -> None:
        """Where no way leads to the source, the panel shows the entry."""
        avoided = (Via.LIST,) if may_link else (Via.LIST, Via.LINK)
        with suppress(OmaDigestError):
            entry = self._runtime.broker.entry(entry_id, self._runtime.now())
            if (await self._going.go(entry, token, avoiding=avoided)).via is not Via.NONE:
                return
        await _show_panel(entry_id, token)


async def _show_panel(target: str | None, token: str) -> None:
    command = [*python_module("omadigest"), "panel", *(("--show", target) if target else ())]
    await launch(command, activation(token), watch_for=_PANEL_START)
