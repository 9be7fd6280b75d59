"""Weeks of traffic, restarts, suspends and clock changes, with the promises checked after every step."""

from collections import Counter

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from pydantic import TypeAdapter

from omadigest.core import limits
from omadigest.core.effects import ReviewEnded, SendAlert
from omadigest.core.limits import DAY, HOUR, MINUTE
from omadigest.core.memory.tree import SummaryTree
from omadigest.core.records.episode import Episode
from omadigest.core.records.item import Standing
from omadigest.core.records.people import Verdict
from omadigest.core.records.proposal import AlertProposal, HoldProposal
from omadigest.core.records.vocabulary import Mode
from omadigest.core.review import builtin
from tests.support.world import World, cited_by

EPISODE = TypeAdapter(Episode)
MESSAGES = (
    "checks failed on acme/api#{n}",
    "acme/api#{n} is green again, all checks passed",
    "@sam please review acme/api#{n}",
    "PAY-{n} is covered by acme/api#{n}",
    "can you send me draft {n}?",
    "the report is due in {n}0 minutes",
    "standup starts in {n} minutes",
    "nice weather",
)
APPS = st.sampled_from(["slack", "notify-send", "korganizer"])


class Witness(World):
    """Notes what was cited at the moment of citing, since limits and erasure remove it later."""

    def __init__(self):
        self.cited = set()
        self.stance = "digest"
        super().__init__(judge=self.moody_judge)

    def moody_judge(self, brief):
        sources = tuple(item.id for item in brief.evidence[0].items)
        if brief.digest_only or self.stance == "digest":
            return builtin.propose(brief)
        if self.stance == "hold":
            return HoldProposal(sources=sources, wake_at=brief.now + HOUR, reason="Waiting")
        return AlertProposal(headline="Look", detail="", sources=sources)

    def carry_out(self, effect):
        super().carry_out(effect)
        if isinstance(effect, ReviewEnded) and effect.digest in self.state.digests:
            sources = cited_by(self.state, self.state.digests[effect.digest])
            assert len(sources) == len(set(sources))
            self.cited.update(sources)
        elif isinstance(effect, SendAlert):
            assert effect.id in self.stored["alerts"]
            self.cited.update(effect.sources if self.delivers else ())


class Weeks(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = Witness()
        self.owed = {}
        self.era = Counter()
        self.snoozes = Counter()
        self.set_back = 0

    def marker(self, app, era=None):
        """A word that only this app says, and only until it is next erased."""
        return f"{app.replace('-', '')}word{'x' * (self.era[app] if era is None else era)}q"

    @rule(
        app=APPS,
        texts=st.lists(st.sampled_from(MESSAGES), min_size=1, max_size=9),
        n=st.integers(1, 3),
        urgency=st.integers(1, 2),
    )
    def traffic(self, app, texts, n, urgency):
        for text in texts:
            said = f"{text.format(n=n)} {self.marker(app)}"
            if app == "slack":
                item = self.world.dm(f"Person{n}", said)
            elif app == "korganizer":
                item = self.world.remind(f"Sync {len(text)} {self.marker(app)}", len(text) * n // 2)
            else:
                item = self.world.notify(app, said, urgency=urgency)
            if item:
                self.owed[item.id] = item

    @rule(seconds=st.sampled_from([20, MINUTE, 6 * MINUTE, HOUR, 9 * HOUR, 2 * DAY, 6 * DAY]))
    def wait(self, seconds):
        self.world.wait(seconds)

    @rule(seconds=st.sampled_from([-3 * DAY, -HOUR, -30, HOUR, 3 * DAY]))
    def suspend_or_set_clock(self, seconds):
        # What is pulled back from the future is that much older once the clock moves on.
        self.set_back -= min(seconds, 0)
        self.world.jump(seconds)

    @rule(after=st.sampled_from([0, HOUR]))
    def restart(self, after):
        self.world.restart(after)

    @rule(mode=st.sampled_from(Mode))
    def switch_mode(self, mode):
        self.world.set_mode(mode, 50 if mode is Mode.FOCUS else None)

    @rule(field=st.sampled_from(["user_dnd", "locked", "has_server"]))
    def flip_desktop(self, field):
        self.world.desktop(**{field: not getattr(self.world.broker.desktop, field)})

    @rule(delivers=st.booleans(), stance=st.sampled_from(["digest", "hold", "alert"]))
    def change_weather(self, delivers, stance):
        self.world.delivers, self.world.stance = delivers, stance

    @rule()
    def plus(self):
        self.world.plus()
        assert not self.world.pending

    @rule(action=st.sampled_from(["done", "snooze", "not-for-me", "needs-me"]))
    def respond(self, action):
        world = self.world
        for entry in world.open[:2]:
            if action == "done":
                world.broker.done([entry.id], world.now)
            elif action == "snooze":
                world.broker.snooze([entry.id], world.now + HOUR, world.now)
                self.snoozes[entry.sources] += 1
            else:
                world.broker.correct(entry.id, Verdict(action), world.now)
            world.cited.update(entry.sources)
        world.settle()

    @rule(app=APPS, mode=st.sampled_from(["count", "ignore"]))
    def erase(self, app, mode):
        self.world.set_privacy(app, mode)
        self.world.set_privacy(app, "local")
        self.era[app] += 1
        if mode == "ignore":
            self.owed = {key: item for key, item in self.owed.items() if item.app != app}

    @invariant()
    def nothing_pending_is_lost(self):
        world = self.world
        for key, item in list(self.owed.items()):
            kept = world.state.items.get(key)
            if kept is None:
                assert key in world.cited or world.now + self.set_back - item.at >= limits.ITEM_AGE
                del self.owed[key]
            else:
                assert key in world.cited or kept.standing is Standing.PENDING

    @invariant()
    def nothing_alerts_twice(self):
        for sources, times in Counter(alert.sources for alert in self.world.alerts).items():
            assert times <= 1 + self.snoozes[sources]

    @invariant()
    def no_limit_is_passed(self):
        state, now = self.world.state, self.world.now
        assert len(state.watches) <= limits.WATCHES
        assert len(state.decisions) <= limits.DECISIONS
        assert state.marks.progress.reviews <= limits.REVIEWS_PER_DAY
        assert (
            sum(0 <= now - alert.at < limits.ALERT_WINDOW for alert in state.alerts.values())
            <= limits.ALERTS + 1
        )
        is_ageing = self.world.broker.doubted_until is None
        assert not is_ageing or all(now - item.last_at < limits.ITEM_AGE for item in state.items.values())
        assert all(watch.revisits < limits.WATCH_REVISITS for watch in state.watches.values())
        assert self.world.broker.next_wake(now) > now

    @invariant()
    def no_erased_text_returns(self):
        if self.era:
            stored = self.world.everything_stored()
            assert not [
                app
                for app, eras in self.era.items()
                for era in range(eras)
                if self.marker(app, era) in stored
            ]

    @invariant()
    def what_is_stored_rebuilds_what_is_live(self):
        world = self.world
        assert world.stored == {name: dict(table) for name, table in world.state.tables.items()}
        reloaded = [
            EPISODE.validate_json(EPISODE.dump_json(each)) for each in world.stored["episodes"].values()
        ]
        live = SummaryTree(world.state.episodes.values())
        assert SummaryTree(reversed(reloaded)).cover(world.now) == live.cover(world.now)


TestWeeks = Weeks.TestCase
TestWeeks.settings = settings(
    derandomize=True,
    deadline=None,
    max_examples=40,
    stateful_step_count=70,
    suppress_health_check=list(HealthCheck),
)
