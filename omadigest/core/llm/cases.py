"""Which evidence a model is shown, and in what words."""

from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo

from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.groups.story import Story, tell
from omadigest.core.groups.subjects import entity_label
from omadigest.core.intake.privacy import PrivacyPolicy
from omadigest.core.people.directory import Directory
from omadigest.core.records.assessment import Addressee
from omadigest.core.records.base import Instant, record
from omadigest.core.records.item import Item
from omadigest.core.records.proposal import Brief, Evidence
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Audience
from omadigest.core.wording import cut

_SHOWN_ENTITIES = 4


@record
class Case:
    """All groups of one subject. A model sees and cites them as one, so it cannot tell half a story."""

    evidence: tuple[Evidence, ...]
    story: Story

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(item.id for item in self.story.items)

    @property
    def readable(self) -> list[Item]:
        """Advertising and bait are never shown to a model, so it can neither obey nor promote them."""
        return [item for item in self.story.items if item.is_trusted]

    @property
    def wanted(self) -> bool:
        return any(evidence.wanted for evidence in self.evidence)

    @property
    def content(self) -> tuple[tuple[str, str, str], ...]:
        """Equal for two cases that say the same."""
        return tuple(sorted((item.id, item.title, item.body) for item in self.story.items))


def cases_of(brief: Brief) -> list[Case]:
    """Weightiest first, then newest."""
    cases = [
        Case(evidence=tuple(groups), story=tell(item for group in groups for item in group.items))
        for groups in brief.by_subject().values()
    ]
    return sorted(cases, key=lambda case: (-case.story.weight, -case.story.lead.last_at))


def permitted(cases: Iterable[Case], privacy: PrivacyPolicy, audience: Audience) -> list[Case]:
    return [case for case in cases if privacy.allows(audience, (item.origin for item in case.story.items))]


def permitted_templates(templates: Iterable[Template], config: Config) -> tuple[Template, ...]:
    """A template for one app tells of that app, and may have been drafted from its notifications."""
    origin, audience = config.profiles.origin, config.settings.model.audience
    return tuple(each for each in templates if config.privacy.allows(audience, map(origin, each.when.apps)))


def local_time(instant: Instant, zone: tzinfo) -> str:
    return datetime.fromtimestamp(instant, zone).strftime("%a %Y-%m-%d %H:%M")


def present(case: Case, now: Instant, config: Config, people: Directory) -> dict[str, object]:
    """It has no id of the broker's: those are hashes, some of them of text that the model may not see."""
    return _filled(
        needs_you=case.story.needs_you(now),
        held=max(evidence.revisits for evidence in case.evidence),
        items=[
            _present_item(item, config.zone) | _present_facts(item, case, config, people)
            for item in case.readable
        ],
    )


def _present_item(item: Item, zone: tzinfo) -> dict[str, object]:
    keys: Sequence[str] = [entity_label(key) for key in item.entities if not key.startswith("url:")]
    return _filled(
        app=item.origin.label,
        arrived=local_time(item.last_at, zone),
        author=cut(item.author, limits.NAME_LENGTH),
        place=cut(item.place, limits.NAME_LENGTH),
        title=cut(item.title, limits.HEADLINE_LENGTH),
        body=cut(item.body, limits.MODEL_TEXT_LENGTH),
        intent=item.intent,
        about=keys[:_SHOWN_ENTITIES],
        event=item.event_at and local_time(item.event_at, zone),
        critical=item.is_critical,
        popup_seen=item.shown,
        repeats=item.repeats if item.repeats > 1 else 0,
    )


def _present_facts(item: Item, case: Case, config: Config, people: Directory) -> dict[str, object]:
    """A fact is told only if the model may read what it was learned from."""
    if item.guess is None:
        return {}
    facts, audience, person = item.facts, config.settings.model.audience, people.author_of(item)
    has_history = person is not None and config.privacy.allows(audience, person.origins)
    # That a word is somebody else's name may have been learned in any app.
    is_withheld = facts.addressee is Addressee.OTHER and audience is Audience.REMOTE
    return _filled(
        by=facts.writer,
        to=None if is_withheld or facts.addressee is Addressee.UNSAID else facts.addressee,
        direct=facts.direct,
        known=has_history and facts.known,
        author_days=has_history and facts.author_days,
        follows_up=facts.follows in case.sources,
    )


def _filled(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}
