"""Copies of the held popups that pass through a quiet mode."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from functools import partial

from omadigest.adapters.bus.notifier import ALERT_SOUND, Button, Popup
from omadigest.adapters.desktops.keeper import Keeper
from omadigest.adapters.desktops.server import Server, is_critical
from omadigest.adapters.failures import contained
from omadigest.core import limits
from omadigest.core.effects import PassThrough
from omadigest.core.quiet.breakthrough import URGENT
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Live
from omadigest.core.text import cleaning
from omadigest.daemon.runtime import Runtime

_UNTIL_DISMISSED = 0
_SECONDS: dict[str, int] = {
    Live.LEVEL: limits.LEVEL_SHOWN,
    Live.FEEDBACK: limits.FEEDBACK_SHOWN,
    Live.ALARM: _UNTIL_DISMISSED,
    Live.CRITICAL: _UNTIL_DISMISSED,
    Live.POWER: _UNTIL_DISMISSED,
    URGENT: _UNTIL_DISMISSED,
}
# These must reach somebody who is not looking at the screen.
_SOUNDS: dict[str, str] = {
    Live.CALL: "phone-incoming-call",
    Live.ALARM: "alarm-clock-elapsed",
    URGENT: ALERT_SOUND,
}
# Of these only the latest is true.
_ONE_AT_A_TIME = (Live.LEVEL, Live.FEEDBACK, Live.POWER)


class Copies:
    """Each kind has its own queue and its own places on screen, so that a burst of one costs no other."""

    def __init__(
        self,
        runtime: Runtime,
        keeper: Keeper,
        may_speak: Callable[[], Awaitable[bool]],
        hides_content: Callable[[], Awaitable[bool]],
        show: Callable[[Popup], Awaitable[bool]],
    ) -> None:
        self._runtime = runtime
        self._keeper = keeper
        self._may_speak = may_speak
        self._hides_content = hides_content
        self._show = show
        self._queues: dict[str, deque[PassThrough]] = {}
        self._queued = asyncio.Event()
        self._places: defaultdict[str, dict[Hashable, int]] = defaultdict(dict)
        """By kind, the place of each recent copy, oldest first."""

    def add(self, passed: PassThrough) -> None:
        self._queues.setdefault(passed.live, deque(maxlen=limits.COPIES_WAITING)).append(passed)
        self._queued.set()

    async def run(self) -> None:
        """The kinds take turns. Within one the order is kept, so a run of volume steps ends on the last."""
        while await self._queued.wait():
            self._queued.clear()
            while waiting := [queue for queue in self._queues.values() if queue]:
                for queue in waiting:
                    with contained("Passing a popup through"):
                        await self._show_copy(queue.popleft())

    async def _show_copy(self, passed: PassThrough) -> None:
        original, server = passed.notification, self._keeper.server
        if server is None or await server.shows_anyway(original, self._keeper.wishes):
            return
        # A shared switch is ours while we hold, so there is nothing to ask.
        if not (server.shared_switch or await self._may_speak()):
            return
        popup = replace(_copy(passed), slot=self._slot(passed))
        if passed.live != Live.LEVEL and await self._hides_content():
            title = passed.origin.label + ("" if passed.live == Live.FEEDBACK else " needs you now")
            await self._show(replace(popup, title=title, body=""))
            return
        buttons = {}
        with contained("Finding a popup's buttons"):
            buttons = await self._forwarded_buttons(server, original)
        if buttons:  # They work only while the hidden original lives.
            popup = replace(popup, buttons=buttons, seconds=popup.seconds or limits.COPY_SHOWN)
        elif _awaits_a_press(passed):
            popup = replace(popup, body=f"{popup.body}\n{_how_to_answer(passed, server)}".strip())
        await self._show(popup)

    def _slot(self, passed: PassThrough) -> str:
        """An update or a repeat takes its own earlier place, and one too many takes the oldest."""
        if passed.live in _ONE_AT_A_TIME:
            return passed.live
        original, places = passed.notification, self._places[passed.live]
        key = passed.origin.app, original.replaces or hash((original.summary, original.body))
        is_full = len(places) == limits.COPIES_OF_A_KIND
        leaving = next(iter(places)) if is_full and key not in places else key
        places[key] = places.pop(leaving, len(places))
        return f"{passed.live} {places[key]}"

    async def _forwarded_buttons(self, server: Server, original: Notification) -> dict[str, Button]:
        """Where the hidden original can be found and pressed, the copy has its buttons."""
        popups = await server.popups() if original.actions and server.can.press else None
        said = (original.app_name, original.summary, original.body)
        twins = [
            key for key, each in (popups or {}).items() if (each.app_name, each.summary, each.body) == said
        ]

        def press(key: str, _token: str) -> None:
            self._runtime.spawn(server.press(max(twins), key))

        return {
            key: Button(label=label, press=partial(press, key)) for key, label in original.actions if twins
        }


def _copy(passed: PassThrough) -> Popup:
    original, label = passed.notification, passed.origin.label
    title = cleaning.clean(original.summary, limits.HEADLINE_LENGTH)
    is_named = passed.live in (Live.LEVEL, Live.FEEDBACK) or label.casefold() in title.casefold()
    value = original.hints.get("value")
    return Popup(
        title=title if is_named else f"{label}: {title}",
        body=cleaning.clean(original.body, limits.BODY_LENGTH),
        icon=original.icon,
        seconds=_SECONDS.get(passed.live, limits.COPY_SHOWN),
        transient=True,
        critical=passed.live in (Live.CRITICAL, Live.POWER) and is_critical(original),
        sound="" if original.hints.get("suppress-sound") else _SOUNDS.get(passed.live, ""),
        level=max(0, min(value, 100)) if passed.live == Live.LEVEL and isinstance(value, int) else None,
    )


def _awaits_a_press(passed: PassThrough) -> bool:
    has_buttons = any(key != "default" for key, _ in passed.notification.actions)
    return has_buttons and passed.live in (Live.CALL, Live.PROMPT, Live.ALARM, Live.AGENT, Live.CRITICAL)


def _how_to_answer(passed: PassThrough, server: Server) -> str:
    if server.lists_held:
        return "Answer it in your desktop's list of notifications."
    advice = f"Answer it in {passed.origin.label}"
    return f"{advice}, or end the quiet mode and try again." if passed.live == Live.PROMPT else f"{advice}."
