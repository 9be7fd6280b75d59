"""Reads a notification or a report into an item."""

from dataclasses import replace
from functools import lru_cache

from omadigest.core import limits
from omadigest.core.classify.agents import as_session_state, session_of
from omadigest.core.classify.categories import CATEGORY_INTENTS
from omadigest.core.classify.entities import find_entities
from omadigest.core.classify.meaning import understand
from omadigest.core.classify.message import Meaning, Message
from omadigest.core.classify.reports import as_categorised
from omadigest.core.classify.things import with_thing
from omadigest.core.classify.uptime import is_uptime_subject
from omadigest.core.config import Config
from omadigest.core.groups.keys import conversation_key, named_topic, topic_key
from omadigest.core.intake import logs
from omadigest.core.intake.layouts import PLAIN, Parts, take_apart
from omadigest.core.intake.names import covering, host_of
from omadigest.core.intake.noise import is_call_log, is_noise, is_offer
from omadigest.core.intake.secrets.lead_ins import LeadIns
from omadigest.core.intake.secrets.masking import mask
from omadigest.core.intake.senders import Sent, hint, resolve
from omadigest.core.records.arrival import Notification, Report
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.vocabulary import CHAT_KINDS, AppKind, Cue, Intent, Privacy, Source, Urgency
from omadigest.core.text import cleaning
from omadigest.core.text.links import first_link

_NATIVE_AUTHORITY = (AppKind.SYSTEM, AppKind.SCRIPT, AppKind.UNKNOWN, AppKind.PAGING)
_KIND_INTENTS = {
    AppKind.CALENDAR: Intent.MEETING,
    AppKind.SYSTEM: Intent.SYSTEM,
    AppKind.PAGING: Intent.FAILURE,
}
_SOURCE_KINDS = {
    Source.GITHUB: AppKind.TRACKER,
    Source.CALENDAR: AppKind.CALENDAR,
    Source.SYSTEM: AppKind.SYSTEM,
    Source.PUSH: AppKind.SCRIPT,
    Source.MCP: AppKind.AGENT,
}
_FOR_WHOM = frozenset({Cue.DIRECT, Cue.OTHERS, Cue.BUSINESS, Cue.BROADCAST})
_URGENCY_NAMES = {"0": Urgency.LOW, "low": Urgency.LOW, "2": Urgency.CRITICAL, "critical": Urgency.CRITICAL}


@lru_cache(maxsize=256)
def _shared_cues(cues: frozenset[Cue]) -> frozenset[Cue]:
    """A set is larger than most texts, and thousands of items have the same few."""
    return cues


def urgency_of(notification: Notification) -> Urgency:
    """The hint comes in any integer type, as a word from some histories, or not at all."""
    value = notification.hints.get("urgency")
    if isinstance(value, str):
        return _URGENCY_NAMES.get(value.lower(), Urgency.NORMAL)
    return Urgency.LOW if value == 0 else Urgency.CRITICAL if value == 2 else Urgency.NORMAL


def _secret_cues(shown: tuple[str, str], masked: tuple[str, str]) -> frozenset[Cue]:
    return frozenset() if masked == shown else frozenset({Cue.SECRET})


class Reader:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._profiles = config.profiles
        self._named_apps = frozenset(config.privacy.explicit).union(
            *(match.apps for rule in config.rules for match in (*rule.alternatives, *rule.unless))
        )
        self._latest: tuple[Notification, Sent] | None = None
        self._paging_sites = frozenset(filter(None, map(host_of, config.settings.paging_sites)))

    def identify(self, notification: Notification) -> Origin:
        sent = self._sent(notification)
        return sent.profile.origin(sent.via, site=sent.site, entry=sent.entry, shareable=sent.shareable)

    def identify_report(self, report: Report) -> Origin:
        """A caller gets the privacy of the app that it names, but it stays a script or an agent."""
        name = cleaning.name(report.app) or report.source.value
        profile = self._profiles.find(name) or self._profiles.stranger(name)
        kind = (
            profile.kind if profile.kind is AppKind.AGENT else _SOURCE_KINDS.get(report.source, profile.kind)
        )
        return replace(profile.origin(), kind=kind, source=report.source)

    def glance(self, notification: Notification, origin: Origin) -> tuple[Sent, Parts]:
        """Its text as it came, unmasked, for deciding whether to show it. Nothing may be kept of this."""
        sent = self._sent(notification)
        return sent, self._parts(sent, origin)

    def read(
        self,
        notification: Notification,
        origin: Origin,
        *,
        id: str,  # noqa: A002
        at: Instant,
        privacy: Privacy,
        lead_ins: LeadIns | None = None,
    ) -> Item:
        urgency = urgency_of(notification)
        item = Item(id=id, at=at, last_at=at, origin=origin, privacy=privacy, urgency=urgency)
        if not privacy.keeps_text:
            return item
        sent = self._sent(notification)
        parts = self._parts(sent, origin)
        speaker = origin.app, parts.author or sent.title
        announced = lead_ins.secrets(speaker, parts.message, at, self._config.secrets) if lead_ins else []
        title, body = mask(sent.title, sent.body, self._config.secrets, origin.kind, announced)
        item = replace(
            item, title=title, body=body, cues=_secret_cues((sent.title, sent.body), (title, body))
        )
        if item.cues:
            sent = replace(sent, title=title, body=body)
            parts = self._parts(sent, origin)
        if lead_ins:
            lead_ins.note(speaker, parts.message, at, self._config.secrets)
        if parts.layout.noise or is_noise(notification, sent, urgency, self._config.signs):
            return replace(item, noise=True)
        kind = parts.layout.kind or origin.kind
        expected = (
            parts.layout.intent
            or CATEGORY_INTENTS.get(hint(notification, "category"))
            or sent.profile.intent
            or _KIND_INTENTS.get(kind)
        )
        item = self._understood(item, parts, kind, expected, authority=self._has_authority(sent))
        return with_thing(item, self._config.languages, self._config.zone)

    def read_report(
        self,
        report: Report,
        origin: Origin,
        *,
        id: str,  # noqa: A002
        at: Instant,
        privacy: Privacy,
    ) -> Item:
        item = Item(id=id, at=at, last_at=at, origin=origin, privacy=privacy, urgency=report.urgency)
        if not privacy.keeps_text:
            return item
        is_log = report.source is Source.PUSH and logs.is_log(report.body.strip())
        shown = (
            cleaning.plain(report.title, limits.TITLE_LENGTH).replace("\n", " "),
            cleaning.plain(
                logs.tail(report.body, limits.BODY_LENGTH) if is_log else report.body, limits.BODY_LENGTH
            ),
        )
        title, body = mask(*shown, self._config.secrets)
        link = first_link(
            mask(title, cleaning.plain(report.link, limits.LINK_LENGTH), self._config.secrets)[1]
        )
        is_hook = origin.kind is AppKind.AGENT and origin.source is Source.PUSH
        topic = cleaning.plain(session_of(report) if is_hook else report.topic, limits.TITLE_LENGTH)
        if topic != report.key:
            topic, _ = mask(topic, body, self._config.secrets)
        intent = CATEGORY_INTENTS.get(report.category.strip().lower())
        item = self._understood(
            replace(item, title=title, body=body, cues=_secret_cues(shown, (title, body)), link=link),
            Parts(layout=PLAIN, heading=title, message=logs.outcome(body) if is_log and body else body),
            origin.kind,
            intent or _KIND_INTENTS.get(origin.kind),
            authority=report.source is not Source.MCP,
        )
        item = as_categorised(item, report)
        item = replace(
            item,
            intent=intent or item.intent,
            event_at=item.event_at if report.event_at is None else report.event_at,
            due=(report.event_at if (intent or item.intent) is Intent.DEADLINE else None) or item.due,
            topic=named_topic(origin, topic) if topic else item.topic,
        )
        if is_hook:
            return as_session_state(item, report)
        is_sorted_by_its_sender = topic or (intent and report.source in (Source.PUSH, Source.MCP))
        return (
            item if is_sorted_by_its_sender else with_thing(item, self._config.languages, self._config.zone)
        )

    def reread(self, item: Item) -> Item:
        """With what its words say of whom it is for, by the user's names of today. Its intent stays."""
        if item.intent is None or item.origin.source is not Source.NOTIFICATION:
            return item
        message = Message(
            kind=AppKind.CALENDAR if Cue.REMINDER in item.cues else item.origin.kind,
            author=item.author,
            place=item.place,
            heading=item.heading,
            text=item.message,
            direct=bool(item.conversation and item.author and not item.place),
            has_entity=bool(item.entities),
            expected=item.intent,
        )
        meaning = self._meaning(message, item.at)
        return replace(item, senses=meaning.senses, cues=(item.cues - _FOR_WHOM) | (meaning.cues & _FOR_WHOM))

    def _meaning(self, message: Message, at: Instant) -> Meaning:
        return understand(
            message, self._config.languages, names=self._config.names, at=at, zone=self._config.zone
        )

    def _sent(self, notification: Notification) -> Sent:
        """Each notification is asked about several times in a row."""
        if self._latest is None or self._latest[0] is not notification:
            self._latest = notification, resolve(notification, self._profiles, self._named_apps)
        return self._latest[1]

    def _parts(self, sent: Sent, origin: Origin) -> Parts:
        parts = take_apart(self._profiles.layouts(sent.profile), sent.title, sent.body, bold=sent.bold)
        parts = parts or Parts(layout=PLAIN, heading=sent.title, message=sent.body)
        if parts.message and parts.heading.casefold() in (origin.label.casefold(), origin.via):
            return replace(parts, heading="")
        return parts

    def _has_authority(self, sent: Sent) -> bool:
        if sent.site:
            return sent.profile.kind is AppKind.PAGING or not self._paging_sites.isdisjoint(
                covering(sent.site)
            )
        is_native = not sent.via and sent.profile.kind in _NATIVE_AUTHORITY
        return is_native and (sent.profile.kind is AppKind.PAGING or not is_offer(sent, self._config.signs))

    def _understood(
        self, item: Item, parts: Parts, kind: AppKind, expected: Intent | None, *, authority: bool
    ) -> Item:
        content = f"{parts.heading}\n{parts.message}"
        entities = find_entities(f"{item.link}\n{content}\n{parts.thread}")
        is_chat = kind in CHAT_KINDS
        direct = is_chat and bool(parts.author) and not parts.place
        message = Message(
            kind=kind,
            author=parts.author,
            place=parts.place,
            heading=parts.heading,
            text=parts.message,
            direct=direct,
            has_entity=bool(entities),
            expected=expected,
        )
        meaning = self._meaning(message, item.at)
        is_monitor = (
            kind is AppKind.PAGING
            or self._profiles.is_monitor(parts.author)
            or (kind is AppKind.MAIL and is_uptime_subject(parts.heading))
        )
        shown = {
            Cue.DIRECT: direct,
            Cue.CALL_LOG: is_chat and is_call_log(parts.message, self._config.signs),
            Cue.REMINDER: kind is AppKind.CALENDAR,
            Cue.MONITOR: is_monitor,
            Cue.AUTOMATED: is_monitor or self._profiles.is_bot(parts.author),
        }
        cues = item.cues.union(meaning.cues, (cue for cue, applies in shown.items() if applies))
        return replace(
            item,
            author=parts.author,
            place=parts.place,
            heading=parts.heading,
            message=parts.message,
            intent=meaning.intent,
            cues=_shared_cues(cues),
            entities=entities,
            link=item.link or first_link(content),
            event_at=meaning.event_at,
            due=meaning.due,
            concern=meaning.concern,
            senses=meaning.senses,
            promo=meaning.promo,
            authority=authority and not meaning.promo and Cue.SUSPICIOUS not in cues,
            conversation=conversation_key(item.origin, parts) if is_chat else "",
            topic="" if is_chat else topic_key(item.origin, kind, parts),
        )
