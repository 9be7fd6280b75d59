"""Rules that are likely to be wanted: for one entry, and in place of several like corrections."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from datetime import datetime, timedelta

from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.ids import derive
from omadigest.core.records.base import Instant, record
from omadigest.core.records.digest import Entry
from omadigest.core.records.item import Origin
from omadigest.core.records.people import Correction, Verdict
from omadigest.core.records.rule import Match, RuleAction
from omadigest.core.rules.previews import Draft
from omadigest.core.wording import cut

_INSTEAD = {
    Verdict.NOT_FOR_ME: RuleAction.IGNORE,
    Verdict.CAN_WAIT: RuleAction.HOLD,
    Verdict.NEEDS_ME: RuleAction.RAISE,
    Verdict.URGENT: RuleAction.SHOW,
}
_LABELS = {
    RuleAction.IGNORE: "Mute {}",
    RuleAction.HOLD: "Hold {} for the digest",
    RuleAction.RAISE: "Always raise {}",
    RuleAction.SHOW: "Always let {} through",
}


@record
class Ready:
    label: str
    draft: Draft
    corrections: tuple[str, ...] = ()
    """Those that it would make needless."""

    @property
    def id(self) -> str:
        return derive("ready", self.draft.action, asdict(self.draft.match), self.draft.until)


def _targets(origin: Origin, author: str, place: str) -> Iterator[tuple[str, Match]]:
    """The place, then the author; the whole app only where it shows neither."""
    if place:
        yield place, Match(apps=(origin.app,), places=(place,))
    if author:
        yield author, Match(apps=(origin.app,), people=(author,))
    if not (place or author):
        yield origin.label, Match(apps=(origin.app,))


def _ready(action: RuleAction, name: str, match: Match) -> Ready:
    label = _LABELS[action].format(cut(name, limits.NAME_LENGTH))
    return Ready(label=label, draft=Draft(action=action, match=match))


def mute(origin: Origin, author: str, place: str) -> Ready:
    return _ready(RuleAction.IGNORE, *next(_targets(origin, author, place)))


def is_new(ready: Ready, config: Config) -> bool:
    return not any(
        (rule.action, rule.match, rule.until) == (ready.draft.action, ready.draft.match, ready.draft.until)
        for rule in config.rules
    )


def for_entry(entry: Entry, config: Config, now: Instant) -> list[Ready]:
    asked = [each.origin for each in entry.snapshots if each.id in entry.asks]
    return for_source((asked or entry.origins)[0], entry.author, entry.place, config, now)


def for_source(origin: Origin, author: str, place: str, config: Config, now: Instant) -> list[Ready]:
    targets = list(_targets(origin, author, place))
    mutes = [_ready(RuleAction.IGNORE, *target) for target in targets]
    today = datetime.fromtimestamp(now, config.zone).replace(hour=0, minute=0, second=0, microsecond=0)
    for_today = replace(mutes[0].draft, until=(today + timedelta(days=1)).timestamp())
    found = [
        mutes[0],
        Ready(label=f"{mutes[0].label} for today", draft=for_today),
        *mutes[1:],
        _ready(RuleAction.RAISE, *targets[-1]),
        _ready(RuleAction.SHOW, *targets[-1]),
    ]
    return [ready for ready in found if is_new(ready, config)]


def for_corrections(corrections: Iterable[Correction], config: Config) -> list[Ready]:
    """None where the user has also said the opposite of that place or author."""
    alike: defaultdict[tuple[str, Match], list[Correction]] = defaultdict(list)
    for correction in corrections:
        for target in _targets(correction.origin, correction.author, correction.place):
            alike[target].append(correction)
    found: list[Ready] = []
    for (name, match), group in sorted(alike.items(), key=lambda each: -len(each[1])):
        ids = tuple(each.id for each in group)
        is_covered = any(set(ids) <= set(ready.corrections) for ready in found)
        if (
            len(group) >= limits.LIKE_CORRECTIONS
            and len({each.verdict for each in group}) == 1
            and not is_covered
        ):
            found.append(replace(_ready(_INSTEAD[group[0].verdict], name, match), corrections=ids))
    return [ready for ready in found if is_new(ready, config)]
