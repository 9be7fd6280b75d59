"""Writes fixtures/stored/VERSION: an invented database and config that every later version must open.

Run it for each release. It replaces this version's folder, and never an earlier one's.
"""

import os
import shutil
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from omadigest import __version__
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.store.database import Store
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.broker.feeds import FeedIntake
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.digest import Rest
from omadigest.core.records.finding import Finding
from omadigest.core.records.item import Item
from omadigest.core.records.people import Tier, Verdict
from omadigest.core.records.vocabulary import Mode, Source, Urgency
from omadigest.core.replay.simulation import Simulation

FOLDER = Path(__file__).resolve().parent.parent / "fixtures/stored" / __version__
START = datetime(2026, 3, 10, 9, 30, tzinfo=UTC).timestamp()

CONFIG = {
    "settings.toml": """\
names = ["Sam"]
schedule = ["09:00", "16:30"]
paging_sites = ["pager.example.com"]
private_alerts = true

[quiet]
always_people = ["Mira"]

[quiet.auto]
meetings = true

[model]
name = "small"
local = true
local_seconds = 90

[sources.github]
url = "https://github.example.com"
categories = {watching = true}

[sources.calendar]
paths = ["~/calendars/work.ics"]
emails = ["sam@example.com"]

[sources.system]
disks = ["/"]

[agent]
command = ["terminal", "agent", "{prompt}"]
""",
    "privacy.toml": """\
[apps]
github = "share"
slack = "local"
"news.example.com" = "count"
telegram = "ignore"
""",
    "rules.toml": """\
[[rule]]
name = "Quiet Discord"
action = "ignore"
apps = ["discord"]
urgencies = ["low", "normal"]

[[rule]]
name = "API failures"
action = "digest"
template = "on-call"
intents = ["failure"]
entities = ["acme/api"]
priority = 60

[[rule]]
name = "Evenings"
action = "hold"
places = ["#general"]
unless = [{ mentions_me = true }]
when = { days = ["mon-fri"], hours = "18:00-08:00" }
""",
    "apps.toml": """\
[apps.acme-chat]
label = "Acme Chat"
kind = "chat"
sites = ["chat.example.com"]

[[apps.acme-chat.layouts]]
title = "{author} @ {place}"
""",
    "templates/on-call.toml": """\
name = "On call"
priority = 60
instructions = "Name the service first."

[when]
intents = ["failure"]
min_intent_share = 0.3

[[sections]]
title = "Still broken"
intents = ["failure"]

[[sections]]
title = "Everything else"
""",
}


class Morning(Simulation):
    def hear(self, app: str, summary: str, body: str, urgency: int = 1) -> Item:
        at = self.now + limits.MINUTE
        item = self.receive(
            Notification(app_name=app, summary=summary, body=body, hints={"urgency": urgency}, at=at)
        )
        assert item
        return item

    def live(self) -> None:
        broker, state = self.broker, self.broker.state
        self.hear("Slack", "[acme] from Mira", "Can you review acme/api#482 before 15:00?")
        self.hear("Slack", "[acme] from Jonas", "Could you send me the Zürich figures? 🙏")
        self.hear("Acme Chat", "Ines @ design", "@Sam please approve the new icons")
        self.hear("Discord", "Pat (#memes, Hobby)", "look at this")
        counted = self.hear("Signal", "Noor", "Dinner at eight?")
        failed = Report(source=Source.GITHUB, app="github", title="Build failed on acme/api#482", key="run-7")
        FeedIntake(broker, Source.GITHUB, "inbox", is_agenda=False).take(
            [Finding(thing="run-7", level=1, report=failed)], self.now, whole=True
        )
        broker.request_digest(self.now)
        self.settle()

        first, second, third, *_ = broker.open_entries(self.now)
        broker.mark_read(next(iter(state.digests.values())), self.now)
        broker.feedback(first.id, True, self.now)
        broker.done([first.id], self.now)
        broker.snooze([second.id], self.now + 3 * limits.HOUR, self.now)
        broker.correct(third.id, Verdict.CAN_WAIT, self.now)
        broker.set_tier("Mira", Tier.VIP, self.now)

        broker.set_mode(Mode.BATCH, self.now)
        self.settle()
        dying = Report(
            source=Source.SYSTEM,
            app="system",
            title="Battery is at 4%",
            urgency=Urgency.CRITICAL,
            category="failure",
        )
        broker.receive_reports([dying], self.now, catch_up=False)
        self.hear("Google Chrome", "Design review", "calendar.google.com\n\n14:00 – 14:30")
        self.hear("Slack", "[acme] in #general", "Ravi: lunch is here")
        self.run_until(self.now + 10 * limits.MINUTE)
        # These two would take a flood and a week of traffic to come by.
        state.dropped.put(counted.app, Rest(origins=(counted.origin,), count=0, sources=(), dropped=3))
        state.dismissals.put("suggestion-1", self.now + limits.SUGGESTION_DISMISSAL)


def main() -> None:
    os.environ["TZ"] = "UTC"
    shutil.rmtree(FOLDER, ignore_errors=True)
    for name, text in CONFIG.items():
        path = FOLDER / "config" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (FOLDER / "state").mkdir()
    with closing(Store(FOLDER / "state")) as store:
        Morning(Broker(store.state, ConfigFiles(FOLDER / "config", None).load(), START), START).live()
        empty = [name for name, table in store.state.tables.items() if not table]
        assert not empty, f"Make the morning fill these tables too: {empty}"
        changes = store.state.changes()
        assert changes
        store.commit(changes)
    store.path.chmod(0o644)


if __name__ == "__main__":
    main()
