"""Each app's privacy mode, and what is stored."""

from collections import Counter

from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.views.items import View

_MEANINGS = {
    Privacy.IGNORE: "Nothing is kept, not even a count.",
    Privacy.COUNT: "Only the app, time and urgency are kept. Digests show a number.",
    Privacy.LOCAL: "Text is kept and digested on this machine, and never leaves it.",
    Privacy.SHARE: "As local, and a remote model or coding agent that you set up may read it.",
}
# These browsers do not say which site a notification is from.
_SITE_BLIND = ("firefox", "librewolf", "zen", "floorp", "waterfox")


def warning_for(origin: Origin) -> str:
    if origin.app not in _SITE_BLIND:
        return ""
    return f"{origin.label} does not say which site a notification is from, so one mode covers them all."


def privacy_view(broker: Broker) -> View:
    """Ignored apps leave no trace, so they are listed only if the user has set them."""
    policy, profiles = broker.config.privacy, broker.config.reader.profiles
    origins = {app: profiles.origin(app) for app in policy.explicit}
    volume: Counter[str] = Counter()
    for item in broker.state.items.values():
        origins[item.app] = item.origin
        volume[item.app] += item.repeats
        if via := item.origin.via:
            volume[via] += item.repeats
            if via not in origins:
                origins[via] = profiles.origin(via)
    for episode in broker.state.episodes.values():
        for origin in episode.origins:
            origins.setdefault(origin.app, origin)
    return {
        "apps": [
            {
                "app": app,
                "label": origin.label,
                "mode": policy.mode(origin),
                "default": policy.defaults.get(app, origin.default),
                "explicit": app in policy.explicit,
                "items": volume[app],
                "warning": warning_for(origin),
            }
            for app, origin in sorted(origins.items(), key=lambda pair: (-volume[pair[0]], pair[0]))
        ],
        "modes": [{"mode": mode, "meaning": meaning} for mode, meaning in _MEANINGS.items()],
    }


def stores_view(broker: Broker) -> list[View]:
    state = broker.state
    stores = (
        ("items", len(state.items), limits.ITEMS, limits.ITEM_AGE),
        ("digests", len(state.digests), limits.DIGESTS, limits.DIGEST_AGE),
        ("episodes", len(state.episodes), limits.EPISODES, limits.EPISODE_AGE),
        ("watches", len(state.watches), limits.WATCHES, limits.WATCH_AGE),
    )
    return [
        {"name": name, "count": count, "limit": limit, "days": age // limits.DAY}
        for name, count, limit, age in stores
    ]
