"""Makes the broker's parts, and hands each what it uses."""

from omadigest.core.alerts.alerts import Alerts
from omadigest.core.assess.assessor import Assessor
from omadigest.core.assess.learned import LearnedReader
from omadigest.core.broker.erasure import Erasure
from omadigest.core.broker.leaps import Leaps
from omadigest.core.broker.responses import Responses
from omadigest.core.broker.ruling import Ruling
from omadigest.core.broker.teaching import Teaching
from omadigest.core.broker.undo import UndoStack
from omadigest.core.config import Config
from omadigest.core.effects import Outbox
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.fates import Fates
from omadigest.core.entries.following import Following
from omadigest.core.entries.ways import Ways
from omadigest.core.inbox.admission import Admission
from omadigest.core.inbox.consents import Consents
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.llm.protocol import Judge
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.ledger import Ledger
from omadigest.core.memory.tallies import Tallies
from omadigest.core.people.corrections import Corrections
from omadigest.core.people.directory import Directory
from omadigest.core.people.displaced import Displaced
from omadigest.core.quiet.automatic import Automatic
from omadigest.core.quiet.breakthrough import Breakthrough
from omadigest.core.quiet.hooks import Hooks
from omadigest.core.quiet.modes import Modes
from omadigest.core.records.base import Instant
from omadigest.core.review.agenda import Agenda
from omadigest.core.review.briefs import Briefs
from omadigest.core.review.deadlines import Deadlines
from omadigest.core.review.digests import Digests
from omadigest.core.review.executor import Executor
from omadigest.core.review.reviews import Reviews
from omadigest.core.review.watches import Watches
from omadigest.core.review.weekly import Weekly
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import State


class Wiring:
    def __init__(self, state: State, config: Config, now: Instant, judge: Judge) -> None:
        self.state = state
        """For the views, which only read it."""
        self._consents = consents = Consents(state, config)
        marks, current = state.marks, lambda: consents.config
        self._outbox = outbox = Outbox()
        self._rulebook = rulebook = Rulebook(current, state.rule_hits, state.rule_times)
        self._inbox = inbox = Inbox(state.items, state.dropped)
        self._memory = memory = Memory(state.episodes)
        self._modes = modes = Modes(marks, outbox)
        self._tallies = tallies = Tallies(state.tallies, state.waits, current, lambda: modes.desktop.holding)
        ledger = Ledger(current, state.decisions, state.days, tallies)
        self._admission = Admission(current, inbox, marks, consents, ledger.received)
        self._people = people = Directory(state.people)
        corrections = Corrections(state.corrections, current)
        self._assessor = Assessor(
            inbox, people, corrections, LearnedReader(current, inbox, people), rulebook, tallies.judged
        )
        self._entries = entries = Entries(state.entries, current, inbox, tallies)
        self._following = following = Following(state.digests, inbox, entries)
        self._fates = Fates(current)
        self._ways = Ways(current, state.items)
        self._undo = undo = UndoStack()
        self._hooks = Hooks(current, inbox, modes, outbox)
        self._automatic = Automatic(marks, current, modes)
        self._breakthrough = Breakthrough(current, self._assessor, modes, outbox)
        self._alerts = alerts = Alerts(
            state.alerts, current, inbox, rulebook, memory, ledger, entries, following, modes, outbox
        )
        self._watches = watches = Watches(state.watches, current, inbox, memory, ledger)
        self._digests = digests = Digests(state.digests, inbox, memory, ledger, entries)
        self._agenda = agenda = Agenda(
            marks, current, inbox, rulebook, memory, modes, watches, lambda: state.edits, now
        )
        weekly = Weekly(marks, current, entries, digests)
        self._deadlines = deadlines = Deadlines(current, inbox, rulebook, entries, alerts, digests, agenda)
        briefs = Briefs(current, rulebook, memory)
        executor = Executor(
            inbox, rulebook, ledger, entries, alerts, briefs, digests, weekly, deadlines, watches, outbox
        )
        self._reviews = Reviews(
            marks, current, inbox, memory, people, ledger, modes, watches, outbox, judge, agenda, executor
        )
        self._responses = Responses(inbox, people, memory, entries, agenda, digests, watches, undo)
        displaced = Displaced(state.corrections)
        self._erasure = Erasure(state, inbox, memory, people, entries, tallies, displaced)
        self._teaching = Teaching(
            current,
            inbox,
            rulebook,
            people,
            corrections,
            self._assessor,
            entries,
            following,
            tallies,
            displaced,
        )
        self._ruling = Ruling(marks, current, inbox, rulebook, self._assessor, entries, following, undo)
        self._leaps = Leaps(state, current, inbox, memory, entries, tallies, now)

    @property
    def config(self) -> Config:
        return self._consents.config
