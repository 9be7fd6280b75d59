"""Each app's privacy mode, and what is stored."""

from collections import Counter
from dataclasses import replace

from omadigest.api.privacy import AppPrivacy, PrivacyMeaning, PrivacyView, StoreView
from omadigest.api.questions import QuestionView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.intake.names import covering
from omadigest.core.intake.privacy import PrivacyPolicy, strictest
from omadigest.core.intake.profile import Carries
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import AppKind, Privacy

_MEANINGS = {
    Privacy.IGNORE: "Nothing is kept, not even a count.",
    Privacy.COUNT: "Only the app, time and urgency are kept. Digests show a number.",
    Privacy.LOCAL: "Text is kept and digested on this machine, and never leaves it.",
    Privacy.SHARE: "As local, and a remote model or coding agent that you set up may read it.",
}


def warning_for(policy: PrivacyPolicy, origin: Origin) -> str:
    """For an app whose one mode covers senders that it does not tell apart."""
    app = policy.identity(origin)
    if app.profile and app.profile.carries is Carries.SITES:
        if policy.is_set(origin):
            return f"What {app.label} shows without naming a site is never shared."
        return f"Until you set {app.label}, its mode is only for what names no site."
    profile = app.profile or policy.profiles.stranger(origin.label)
    if profile.includes and profile.kind is not AppKind.CHAT:
        sender = "site" if profile.kind is AppKind.SITE else "app"
        return f"{app.label} does not say which {sender} a notification is from, so one mode covers them all."
    return ""


def change_warning(broker: Broker, policy: PrivacyPolicy, app: str) -> str:
    """What to know of the mode that `policy` gives this app, before it is in force."""
    mode, state = policy.explicit[app], broker.state
    seen = {
        *(item.origin for item in state.items.values()),
        *(origin for episode in state.episodes.values() for origin in episode.origins),
        *(consent.origin for consent in broker.progress.consents),
    }
    covered = [origin for origin in seen if policy.identity(origin).answers_to(app)]
    wider = (
        name
        for origin in covered
        if policy.identity(origin).app == app
        for name in policy.identity(origin).wider_names
    )
    for name in sorted({*wider, *covering(app)[1:-1]} & policy.explicit.keys()):
        if strictest((mode, policy.explicit[name])) is not mode:
            return f"{name} is set to {policy.explicit[name]}, and where both apply the stricter holds."
    if not (covered or policy.profiles.find(app) or app in broker.config.privacy.explicit):
        return f"No app called “{app}” is known or has been seen. Check the spelling."
    unshared = {
        policy.identity(origin).label
        for origin in covered
        if policy.identity(origin).app != app
        and (broker.config.privacy.mode(origin), policy.mode(origin)) == (Privacy.SHARE, Privacy.LOCAL)
    }
    if unshared:
        return f"Through {app}, these are no longer shared: {', '.join(sorted(unshared))}."
    return warning_for(policy, policy.profiles.origin(app)) if mode is Privacy.SHARE else ""


def questions_view(broker: Broker) -> list[QuestionView]:
    """The apps with a profile come first, since a browser matters more than one app on a phone."""
    policy = broker.config.privacy
    consents = sorted(broker.open_questions(), key=lambda each: policy.identity(each.origin).profile is None)
    return [_question_view(policy, consent.origin) for consent in consents]


def _question_view(policy: PrivacyPolicy, origin: Origin) -> QuestionView:
    app, kept = policy.identity(origin), policy.is_inherited(origin)
    profile = app.profile or policy.profiles.stranger(origin.label, entry=origin.entry)
    includes = profile.includes or "all that it shows, private messages too"
    if kept:
        detail = f"Its text has been kept so far. That includes {includes}."
    else:
        detail = (
            f"It is only counted, so digests cannot say what it wants. Keeping its text includes {includes}."
        )
    return QuestionView(
        app=origin.app,
        label=app.label,
        kept=kept,
        question=f"{'Go on keeping' if kept else 'Keep'} text from {app.label}?",
        detail=f"{detail} What you keep stays on this machine.",
    )


def privacy_view(broker: Broker) -> PrivacyView:
    """Ignored apps leave no trace, so they are listed only if the user has set them."""
    policy = broker.config.privacy
    origins = {app: policy.profiles.origin(app) for app in policy.explicit}
    volume: Counter[str] = Counter()
    for item in broker.state.items.values():
        app = policy.identity(item.origin).app
        origins[app] = item.origin
        volume[app] += item.repeats
        if via := item.origin.via:
            volume[via] += item.repeats
            if via not in origins:
                origins[via] = policy.profiles.origin(via)
    remembered = (origin for episode in broker.state.episodes.values() for origin in episode.origins)
    for origin in (*remembered, *(consent.origin for consent in broker.open_questions())):
        origins.setdefault(policy.identity(origin).app, origin)
    return PrivacyView(
        apps=[
            AppPrivacy(
                app=app,
                label=policy.identity(origin).label,
                mode=policy.mode(replace(origin, shareable=True)),
                default=policy.identity(origin).default,
                explicit=app in policy.explicit,
                items=volume[app],
                warning=warning_for(policy, origin),
            )
            for app, origin in sorted(origins.items(), key=lambda pair: (-volume[pair[0]], pair[0]))
        ],
        modes=[PrivacyMeaning(mode=mode, meaning=meaning) for mode, meaning in _MEANINGS.items()],
        questions=questions_view(broker),
    )


def stores_view(broker: Broker) -> list[StoreView]:
    state = broker.state
    stores = (
        ("items", len(state.items), limits.ITEMS, limits.ITEM_AGE),
        ("digests", len(state.digests), limits.DIGESTS, limits.DIGEST_AGE),
        ("episodes", len(state.episodes), limits.EPISODES, limits.EPISODE_AGE),
        ("watches", len(state.watches), limits.WATCHES, limits.WATCH_AGE),
    )
    return [
        StoreView(name=name, count=count, limit=limit, days=age // limits.DAY)
        for name, count, limit, age in stores
    ]
