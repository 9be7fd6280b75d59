"""Whether two rules could match one item. When in doubt, they could."""

from collections.abc import Collection

from omadigest.core.records.rule import Match
from omadigest.core.records.vocabulary import AppKind
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.conditions import name_words


def may_overlap(one: Match, other: Match, apps: Apps) -> bool:
    """Terms and entities never keep rules apart, since one notification can hold any two of them."""
    apps_meet = _meet(one.apps, other.apps) or any(
        apps.may_carry(a, b) or apps.may_carry(b, a) for a in one.apps for b in other.apps
    )
    return (
        apps_meet
        and _meet(one.sources, other.sources)
        and _meet(one.intents, other.intents)
        and _meet(one.urgencies, other.urgencies)
        and _meet(_names(one.places, None), _names(other.places, None))
        and _meet(_names(one.people, 1), _names(other.people, 1))
        and {one.direct, other.direct} != {True, False}
        and not ((one.direct and other.places) or (other.direct and one.places))
        and not any(_is_chat(a) and _is_mail(b, apps) for a, b in ((one, other), (other, one)))
    )


def _is_chat(match: Match) -> bool:
    return match.direct is not None or (bool(match.places) and all(name[0] == "#" for name in match.places))


def _is_mail(match: Match, apps: Apps) -> bool:
    return bool(match.apps) and all(apps.kind(app) is AppKind.MAIL for app in match.apps)


def _names(names: Collection[str], words: int | None) -> list[str]:
    """An address may be anybody's."""
    return [] if any("@" in name for name in names) else [" ".join(name_words(n)[:words]) for n in names]


def _meet(one: Collection[str], other: Collection[str]) -> bool:
    return not one or not other or not set(one).isdisjoint(other)
