"""The broker on a virtual clock, with the packaged config and a record of all its effects."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from omadigest.adapters.config.files import ConfigFiles
from omadigest.api.encoding import to_data
from omadigest.core.broker.broker import Broker
from omadigest.core.effects import Announce, ReviewEnded, SendAlert
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.vocabulary import Privacy, Source
from omadigest.core.replay.simulation import Simulation
from omadigest.core.review import builtin
from omadigest.core.settings.general import Settings
from omadigest.core.state import State
from omadigest.core.views.digests import requested_view

START = datetime(2026, 3, 10, 9, 30, tzinfo=UTC).timestamp()
"""A Tuesday, half an hour after the first scheduled digest."""


@cache
def packaged_config(zone=UTC):
    return replace(ConfigFiles(None, None).load(names=["sam"]), zone=zone)


class World(Simulation):
    def __init__(self, mode=None, *, start=START, zone=UTC, judge=builtin.propose, rules=(), **settings):
        self.effects = []
        self.delivers = True
        """Whether alerts get through. None leaves them unanswered."""
        self.judge = judge
        self.stored = {name: {} for name in State().tables}
        config = replace(
            packaged_config(zone), rules=tuple(rules), settings=Settings.model_validate(settings)
        )
        super().__init__(Broker(State(), config, start, judge), start, mode)

    @property
    def state(self):
        return self.broker.state

    def commit(self):
        for name, table in self.state.tables.items():
            for key, row in table.changed.items():
                if row is None:
                    self.stored[name].pop(key, None)
                else:
                    self.stored[name][key] = row
        self.state.committed()

    def carry_out(self, effect):
        self.effects.append(effect)
        if not isinstance(effect, SendAlert):
            super().carry_out(effect)
        elif self.delivers is not None:
            self.broker.alert_sent(effect.id, self.delivers, self.now)

    def restart(self, after=0):
        """Only what was committed survives."""
        state, old = State(), self.broker
        for name, rows in self.stored.items():
            state.tables[name].load(rows.items())
        self.now += after
        self.broker = Broker(state, old.config, self.now, self.judge)
        self.broker.desktop_changed(old.desktop, self.now)
        self.settle()

    def wait(self, seconds):
        self.run_until(self.now + seconds)

    def jump(self, seconds):
        """A suspend, or a change of the clock: no timer fires on the way."""
        self.now += seconds
        self.settle()

    def notify(self, app, summary, body="", *, urgency=1, replaces="", **hints):
        hints = {"urgency": urgency, **{name.replace("_", "-"): value for name, value in hints.items()}}
        return self.receive(
            Notification(app_name=app, summary=summary, body=body, hints=hints, replaces=replaces)
        )

    def dm(self, author, text):
        return self.notify("Slack", f"[acme] from {author}", text)

    def say(self, channel, author, text):
        return self.notify("Slack", f"[acme] in #{channel}", f"{author}: {text}")

    def remind(self, event, minutes, **options):
        body = f"Event starts in {minutes} minutes"
        return self.notify("Calendar Reminders", event, body, desktop_entry="org.kde.kalendarac", **options)

    def report(self, title, *, source=Source.PUSH, app="ci", catch_up=False, **fields):
        reports = [Report(source=source, app=app, title=title, **fields)]
        items = self.broker.receive_reports(reports, self.now, catch_up=catch_up)
        self.settle()
        return items[0] if items else None

    def configure(self, **fields):
        erased = self.broker.reconfigure(replace(self.broker.config, **fields), self.now)
        self.settle()
        return erased

    def set_privacy(self, app, mode):
        policy = self.broker.config.privacy
        return self.configure(privacy=replace(policy, explicit={**policy.explicit, app: Privacy(mode)}))

    def set_mode(self, mode, minutes=None):
        self.broker.set_mode(mode, self.now, minutes and self.now + minutes * 60)
        self.settle()

    def desktop(self, **fields):
        self.broker.desktop_changed(replace(self.broker.desktop, **fields), self.now)
        self.settle()

    def plus(self, template=None):
        review = self.broker.request_digest(self.now, template)
        self.settle()
        ended = next(effect for effect in self.sent(ReviewEnded) if effect.review == review)
        return to_data(requested_view(self.broker, self.state.digests.get(ended.digest), self.now))

    def sent(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def alerts(self):
        return self.sent(SendAlert)

    @property
    def announcements(self):
        return self.sent(Announce)

    @property
    def digests(self):
        return list(self.state.digests.values())

    @property
    def pending(self):
        return [item.id for item in self.broker.pending()]

    @property
    def open(self):
        return self.broker.open_entries(self.now)

    def everything_stored(self):
        """All stored text, for searching."""
        return "\n".join(
            str(_fields(row)) for rows in self.stored.values() for row in (*rows, *rows.values())
        )


def _fields(value):
    """Records keep their text out of `repr`."""
    if hasattr(value, "__dataclass_fields__"):
        return [_fields(getattr(value, name)) for name in value.__dataclass_fields__]
    return [_fields(each) for each in value] if isinstance(value, tuple) else value


def entries_of(digest):
    return [entry for section in digest["sections"] for entry in section["entries"]]


def cited_by(state, digest):
    return [
        source for row in (*state.entries.among(digest.entry_ids), *digest.rest) for source in row.sources
    ]
