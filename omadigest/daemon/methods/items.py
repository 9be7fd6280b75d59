"""The retained items, and new ones from the user's own scripts."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from omadigest.api.errors import BadInputError
from omadigest.api.hooks import HookCall
from omadigest.api.items import FixtureLines, ItemPage, ItemsCall, PushCall, Pushed, RecordCall
from omadigest.core import limits
from omadigest.core.classify.categories import CATEGORY_INTENTS
from omadigest.core.clock import optional_instant
from omadigest.core.ids import derive
from omadigest.core.records.arrival import Report
from omadigest.core.records.terminal import Terminal
from omadigest.core.records.vocabulary import AppKind, Intent, Source, Urgency
from omadigest.core.views.items import fixture_line, item_view, items_view
from omadigest.core.wording import cut, joined
from omadigest.daemon.methods.base import Methods, method, moment, parsed


def _category_warning(category: str) -> str:
    if category.strip().lower() in ("", *CATEGORY_INTENTS):
        return ""
    known = joined([*Intent, "recovered"], "and")
    return f"“{cut(category, 40)}” is no category, so the words decide. The categories are {known}."


class ItemMethods(Methods):
    @method
    def items(self, call: ItemsCall) -> ItemPage:
        return items_view(self.broker, call.app, call.limit)

    @method
    def record(self, call: RecordCall) -> FixtureLines:
        newest = self.broker.items()[-limits.FIXTURE_ITEMS :]
        return FixtureLines(notifications=[fixture_line(item, with_text=call.with_text) for item in newest])

    @method
    def push(self, call: PushCall) -> Pushed:
        urgency, event_at = parsed(Urgency, call.urgency, "urgency"), moment(call.event_at, "event_at")
        now = self.now
        if event_at and abs(event_at.year - datetime.fromtimestamp(now, UTC).year) > 1:
            raise BadInputError("An event's time must be in this year, the last or the next.")
        report = Report(
            source=Source.PUSH,
            app=call.app,
            title=call.title,
            body=call.body,
            category=call.category,
            urgency=urgency,
            topic=call.topic,
            link=call.link,
            event_at=optional_instant(event_at, self.broker.config.zone),
        )
        items = self.broker.receive_reports([report], now)
        return Pushed(item=item_view(items[0]) if items else None, warning=_category_warning(call.category))

    @method
    def hook(self, call: HookCall) -> Pushed:
        """Each event of a session takes the place of its last."""
        app = self.broker.config.profiles.find(call.app)
        if app is None or app.kind is not AppKind.AGENT:
            raise BadInputError(f"“{cut(call.app, 40)}” is not a coding agent that OmaDigest knows.")
        key, now = derive("session", app.id, call.session), self.now
        self.broker.withdraw_reports(Source.PUSH, [key], now)
        report = Report(
            source=Source.PUSH,
            app=app.id,
            title=f"{app.label} is waiting" + (call.project and f" in {call.project}"),
            body=call.waits_for,
            category=Intent.REQUEST,
            key=key,
            terminal=_terminal(call),
        )
        items = self.broker.receive_reports([report], now) if call.waits_for else []
        return Pushed(item=item_view(items[0]) if items else None)


def _terminal(call: HookCall) -> Terminal:
    terminal = Terminal(processes=tuple(call.processes or ())[: limits.AGENT_PROCESSES], window=call.window)
    # tmux would read a semicolon at an argument's end as the start of a command.
    if re.fullmatch(r"%[0-9]{1,9}", call.tmux_pane) and re.fullmatch(r"/[^\0;]{1,200}", call.tmux_socket):
        return replace(terminal, tmux_socket=call.tmux_socket, tmux_pane=call.tmux_pane)
    return terminal
