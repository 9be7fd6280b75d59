"""What scripts and hooks push has no popup of its own. A waiting agent gets one, and only one."""

from dataclasses import replace
from html import escape

from omadigest.core import limits
from omadigest.core.classify.categories import CATEGORY_INTENTS
from omadigest.core.config import CurrentConfig
from omadigest.core.effects import Outbox, PassThrough
from omadigest.core.groups.story import is_agent_waiting
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.assessment import Need
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.vocabulary import AppKind, Intent, Live, Privacy, Source
from omadigest.core.rules.matching import is_in_time, matches, show_scopes


class Hooks:
    def __init__(self, config: CurrentConfig, inbox: Inbox, modes: Modes, outbox: Outbox) -> None:
        self._config = config
        self._inbox = inbox
        self._modes = modes
        self._outbox = outbox

    def is_echo(self, notification: Notification, origin: Origin, now: Instant) -> bool:
        """Whether the agent's terminal only says what its hook has just said."""
        said = notification.body or notification.summary
        return origin.kind is AppKind.AGENT and any(
            _is_same(said, wait.body) for wait in self._just_now(origin, Source.PUSH, now)
        )

    def heard(self, report: Report, origin: Origin, item: Item | None, now: Instant) -> None:
        """The hook's item takes the place of the terminal's, since only it can be closed again."""
        intent = (item and item.intent) or CATEGORY_INTENTS.get(report.category.strip().lower())
        is_waiting = origin.kind is AppKind.AGENT and intent is Intent.REQUEST
        told = self._just_now(origin, Source.NOTIFICATION, now) if is_waiting else []
        echoes = [wait for wait in told if _is_same(wait.body or wait.title, report.body)]
        for echo in echoes:
            self._inbox.remove(echo)
        reason = self._reason(origin, item, now, is_waiting=is_waiting)
        if reason and not any(echo.shown for echo in echoes):
            title, body = (item.title, item.body) if item and item.intent else (report.title, report.body)
            popup = Notification(app_name=origin.label, summary=title, body=escape(body, quote=False))
            self._outbox.add(PassThrough(origin=origin, notification=popup, live=reason))
        if item and (reason or any(echo.shown for echo in echoes)):
            self._inbox.annotate(replace(self._inbox.items[item.id], shown=True))

    def _reason(self, origin: Origin, item: Item | None, now: Instant, *, is_waiting: bool) -> str:
        config, desktop = self._config(), self._modes.desktop
        if not desktop.has_server or desktop.user_dnd or config.privacy.mode(origin) is Privacy.IGNORE:
            return ""
        if item and item.assessment.need is Need.ALERT:
            return ""
        if is_waiting and (not desktop.holding or config.settings.quiet.passes(Live.AGENT)):
            return Live.AGENT
        scopes = show_scopes(config, now) if desktop.holding else ()
        is_listed = item and any(
            matches(each, item, config) and is_in_time(each, item, config) for each in scopes
        )
        return "listed" if is_listed else ""

    def _just_now(self, origin: Origin, source: Source, now: Instant) -> list[Item]:
        pending = self._inbox.items.among(self._inbox.pending_by_app.get(origin.app, ()))
        return [
            item
            for item in pending
            if item.origin.source is source
            and is_agent_waiting(item)
            and abs(now - item.last_at) < limits.AGENT_ECHO
        ]


def _is_same(in_terminal: str, by_hook: str) -> bool:
    """A terminal's may be cut short."""
    said = in_terminal.strip().rstrip(".…")
    return bool(said) and by_hook.startswith(said)
