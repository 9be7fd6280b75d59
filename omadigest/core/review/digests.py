"""Publishes a checked proposal as a digest, and keeps the digests within their limits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from omadigest.api.errors import NotFoundError
from omadigest.core import limits
from omadigest.core.entries.entries import Entries
from omadigest.core.entries.making import snapshots
from omadigest.core.entries.states import HANDLED
from omadigest.core.groups.subjects import thread_subject
from omadigest.core.ids import derive, fresh
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.memory.episodes import Memory
from omadigest.core.memory.ledger import Ledger
from omadigest.core.records.base import Instant
from omadigest.core.records.digest import BUILTIN, Digest, Entry, EntryState, Rest, Section
from omadigest.core.records.episode import Episode, EpisodeKind
from omadigest.core.records.item import Item, Origin, Standing
from omadigest.core.records.proposal import Brief, DigestProposal
from omadigest.core.records.template import GENERAL
from omadigest.core.records.vocabulary import Trigger
from omadigest.core.state import Table
from omadigest.core.wording import counted, cut, one_line

_TITLES = {
    Trigger.MANUAL: "Digest",
    Trigger.SCHEDULE: "Scheduled digest",
    Trigger.RETURN: "While you were away",
}
_REMEMBERED_HEADLINES = 3


class Digests:
    def __init__(
        self,
        table: Table[Digest],
        inbox: Inbox,
        memory: Memory,
        ledger: Ledger,
        entries: Entries,
    ) -> None:
        self.table = table
        self._inbox = inbox
        self._memory = memory
        self._ledger = ledger
        self._entries = entries

    def find(self, some_id: str) -> Digest:
        """Takes a digest's id, or that of one of its entries."""
        entry = self._entries.table.get(some_id)
        if digest := self.table.get((entry and entry.digest) or some_id):
            return digest
        raise NotFoundError(
            f"There is no digest {cut(some_id, 40)}. `omadigest digests` lists them, "
            "and `omadigest why` shows an entry that is in none."
        )

    def replaceable(self, items: Sequence[Item], now: Instant) -> Digest | None:
        """The last digest of the one conversation that these items are from, if a new one may replace it."""
        conversation = _conversation(items)
        digests = (
            digest for digest in reversed(list(self.table.values())) if digest.conversation == conversation
        )
        last = next(digests, None) if conversation else None
        if last is None:
            return None
        if last.read_at is None:
            is_recent = 0 <= now - last.at < limits.REPLACE_UNREAD
        else:
            is_recent = 0 <= now - last.read_at < limits.REPLACE_READ
        touched = any(
            entry.useful is not None or entry.snoozed_until or entry.opened or entry.state in HANDLED
            for entry in self._entries.table.among(last.entry_ids)
        )
        cited = self.sources(last)
        whole = all(source in self._inbox.items for source in cited)
        subjects = {thread_subject(item.subject) for item in (items[0], *self._inbox.items.among(cited))}
        return last if is_recent and whole and len(subjects) == 1 and not touched else None

    def sources(self, digest: Digest) -> list[str]:
        rows: list[Entry | Rest] = [*self._entries.table.among(digest.entry_ids), *digest.rest]
        return [source for row in rows for source in row.sources]

    def publish(
        self,
        proposal: DigestProposal,
        brief: Brief,
        items: Sequence[Item],
        now: Instant,
        *,
        author: str,
        recalled: Mapping[str, Sequence[Origin]],
        replaces: Digest | None = None,
    ) -> Digest:
        """`items` is all that the digest accounts for. Whichever no entry cites goes to rest."""
        template = next(template for template in brief.templates if template.id == proposal.template)
        digest_id = fresh(self.table, "digest", now)
        if replaces:
            self.delete(replaces)
        self._ledger.count(
            now, digested=sum(item.repeats for item in items if item.standing is Standing.PENDING)
        )

        by_section: dict[str, list[str]] = {section.title: [] for section in template.sections}
        entries = []
        for drafted in proposal.entries:
            origins = [origin for node in drafted.recalled for origin in recalled[node]]
            entry = self._entries.build(drafted, now, digest=digest_id, recalled=origins)
            entries.append(self._entries.deliver(entry))
            by_section[drafted.section].append(entry.id)

        cited = {source for entry in entries for source in entry.sources}
        uncited = [item for item in items if item.id not in cited]
        self._entries.keep_settled({item.id for item in uncited}, now)
        self._inbox.stand(uncited, Standing.DELIVERED)
        conversation = _conversation(items)
        digest = Digest(
            id=digest_id,
            at=now,
            title=_TITLES.get(brief.trigger, "New activity") if template.id == GENERAL else template.name,
            template=template.id,
            author=author,
            trigger=brief.trigger,
            sections=tuple(
                Section(title=title, entries=tuple(ids)) for title, ids in by_section.items() if ids
            ),
            rest=self._rest(uncited),
            conversation=conversation,
            replaces=replaces.id if replaces else None,
        )
        self._keep(digest)
        self._remember(digest, entries, len(items))
        return digest

    def ask_about_older(self, older: Sequence[Entry], now: Instant) -> Digest:
        digest = replace(self._empty("Still waiting", Trigger.SCHEDULE, now), older=_ids(older))
        self._keep(digest)
        return digest

    def tell_of_due(
        self, due: Sequence[Entry], digest: Digest | None, trigger: Trigger, now: Instant
    ) -> Digest:
        digest = replace(digest or self._empty(_TITLES[trigger], trigger, now), due=_ids(due))
        self._keep(digest)
        return digest

    def _empty(self, title: str, trigger: Trigger, now: Instant) -> Digest:
        return Digest(
            id=fresh(self.table, "digest", now),
            at=now,
            title=title,
            template=GENERAL,
            author=BUILTIN,
            trigger=trigger,
            sections=(),
            rest=(),
        )

    def _keep(self, digest: Digest) -> None:
        self.table.put(digest.id, digest)
        if len(self.table) > limits.DIGESTS:
            self._retire(next(iter(self.table.values())))

    def _rest(self, items: Sequence[Item]) -> tuple[Rest, ...]:
        by_app: defaultdict[str, list[Item]] = defaultdict(list)
        for item in items:
            by_app[item.app].append(item)
        dropped = self._inbox.dropped
        rows = []
        for app in by_app.keys() | dropped.keys():
            own, lost = by_app[app], dropped.get(app, Rest(origins=(), count=0, sources=()))
            rows.append(
                Rest(
                    origins=tuple(dict.fromkeys([*(item.origin for item in own), *lost.origins])),
                    count=sum(item.repeats for item in own) + lost.dropped,
                    sources=tuple(item.id for item in own),
                    snapshots=snapshots(own),
                    dropped=lost.dropped,
                )
            )
            dropped.drop(app)
        return tuple(sorted(rows, key=lambda row: (-row.count, row.origins[0].app)))

    def _remember(self, digest: Digest, entries: Sequence[Entry], items: int) -> None:
        told = entries[:_REMEMBERED_HEADLINES]
        lines = [one_line(entry.headline, limits.HEADLINE_LENGTH) for entry in told]
        self._memory.keep(
            Episode(
                id=derive("episode", digest.id),
                at=digest.at,
                kind=EpisodeKind.DIGEST,
                subject="",
                label=cut(digest.title, limits.SUBJECT_LENGTH),
                summary="\n".join(lines) or f"{counted(items, 'notification')}, nothing that needs you",
                sources=tuple(entry.sources[-1] for entry in entries[: limits.EPISODE_SOURCES]),
                origins=tuple(dict.fromkeys(origin for entry in told for origin in entry.origins)),
                count=items,
                digest=digest.id,
            )
        )

    def delete(self, digest: Digest) -> tuple[int, int]:
        """Returns how many entries and episodes went with it."""
        for entry_id in digest.entry_ids:
            self._entries.drop(entry_id)
        self.table.drop(digest.id)
        return len(digest.entry_ids), self._memory.forget(lambda episode: episode.digest == digest.id)

    def _retire(self, digest: Digest) -> None:
        """What is still open outlives its digest."""
        for entry in self._entries.table.among(digest.entry_ids):
            if entry.state is EntryState.OPEN:
                self._entries.keep(replace(entry, digest=None))
            else:
                self._entries.drop(entry.id)
        self.table.drop(digest.id)

    def age_out(self, now: Instant) -> Instant | None:
        """Returns when the next digest or loose entry will be too old."""
        for digest in [digest for digest in self.table.values() if digest.at + limits.DIGEST_AGE <= now]:
            self._retire(digest)
        ends = [digest.at + limits.DIGEST_AGE for digest in self.table.values()]
        for entry in [entry for entry in self._entries.table.values() if entry.digest is None]:
            end = (entry.closed_at or entry.created_at) + limits.HANDLED_AGE
            if end > now:
                ends.append(end)
            elif entry.state is not EntryState.OPEN:
                self._entries.drop(entry.id)
        return min(ends, default=None)


def _conversation(items: Sequence[Item]) -> str:
    keys = {(item.conversation, thread_subject(item.subject)) for item in items}
    return items[0].conversation if len(keys) == 1 else ""


def _ids(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(entry.id for entry in entries[: limits.DIGEST_ENTRIES])
