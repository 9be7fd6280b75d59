"""Finds the app that a person would name, and unwraps its text from whatever carried it.

A native app can call itself anything, so its name is believed. A site, an SMS or a program in a terminal
controls only its text, so identity is taken from the parts that its carrier writes.
"""

import re
from dataclasses import field, replace
from functools import lru_cache

from omadigest.core import limits
from omadigest.core.intake.layouts import take_apart
from omadigest.core.intake.names import NAMELESS, host_of
from omadigest.core.intake.profile import Carries, Profile
from omadigest.core.intake.profiles import Profiles
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import record
from omadigest.core.records.vocabulary import RUN_PROGRAMS, AppKind, Privacy
from omadigest.core.text import cleaning

_SMS = "messages"
_SITE_LINE = re.compile(
    r"""(?:<a href=["'](https?://[^"'\s]{1,300})["']>[^<\n]{0,300}</a>|(\S{1,300}))(?:\n\n|\n?$)"""
)
_PHONE_NUMBER = re.compile(r"\+?[\d ()./-]{3,24}")
_ANDROID_PACKAGE = re.compile(r"\|-?\d+\|([a-zA-Z]\w*(?:\.\w+)+)\|")
_APP_NAME = re.compile(r"\S+|(?!.*\d{4})\S+(?: \S+){1,3}")
_BOLD_LINE = re.compile(r"<b>[^\n]{1,200}?</b>(?:\n|<br)")
_MESSAGE_CATEGORY = re.compile(r"(?:im|sms|x-[\w-]+\.(?:im|sms|chat|message))\b", re.IGNORECASE)
_REPLY = re.compile(
    r"reply|antwort|antwoord|répondre|responder|rispondi|odpowiedz|ответить|返信|回复|回覆|답장",
    re.IGNORECASE,
)
_CATEGORY_KINDS = {
    "im": AppKind.CHAT,
    "email": AppKind.MAIL,
    "device": AppKind.SYSTEM,
    "network": AppKind.SYSTEM,
}
_NEVER_ON_A_PHONE = (AppKind.SYSTEM, AppKind.SCRIPT, AppKind.TERMINAL, AppKind.AGENT)


@record
class Sent:
    """A notification without its wrapping. The text is clean, but not yet masked."""

    profile: Profile
    title: str = field(repr=False)
    body: str = field(repr=False)
    via: str = ""
    site: str = ""
    entry: str = ""
    shareable: bool = True
    bold: bool = False
    """The body's first line was bold."""


def resolve(notification: Notification, profiles: Profiles, named_apps: frozenset[str] = frozenset()) -> Sent:
    entry, category = hint(notification, "desktop-entry"), hint(notification, "category")
    app = _native_app(notification.app_name[: limits.TITLE_LENGTH], entry, category, profiles)
    host, body = _site_and_body(notification, app, profiles)
    sent = Sent(
        profile=app,
        title=cleaning.clean(notification.summary, limits.TITLE_LENGTH).replace("\n", " "),
        body=cleaning.clean(body, limits.BODY_LENGTH),
        bold=_BOLD_LINE.match(body) is not None,
    )
    if host:
        site = _heeding_marks(_site(host, profiles), notification, profiles)
        return replace(sent, profile=site, via=app.id, site=host)
    if app.carries in (Carries.PHONE_APPS, Carries.PHONE_APPS_AND_SMS):
        sent = _from_phone(notification, sent, profiles, named_apps)
        return replace(sent, shareable=not _hides_private_app(sent, profiles))
    if app.kind in RUN_PROGRAMS or app.id == NAMELESS:
        for agent in profiles.agents:
            if _is_written_by(agent, sent):
                return replace(sent, profile=agent, via="" if app.id == NAMELESS else app.id)
    sent = replace(sent, shareable=not _hides_private_app(sent, profiles))
    if app.id in profiles.defaults:
        return sent
    return replace(sent, profile=_heeding_marks(app, notification, profiles), entry=cleaning.name(entry))


def _hides_private_app(sent: Sent, profiles: Profiles) -> bool:
    """A title proves nothing, so it is believed only where that keeps the text on this machine."""
    if not sent.profile.includes:
        return False
    if sent.profile.carries is Carries.SITES:
        return True
    titled = profiles.named(sent.title)
    return titled is not None and titled.id != sent.profile.id and not titled.privacy.keeps_text


def _heeding_marks(app: Profile, notification: Notification, profiles: Profiles) -> Profile:
    """An app without a profile is a messenger if it says so, or can be answered from its popup."""
    if app.id in profiles.defaults or not app.privacy.keeps_text or app.kind is AppKind.MAIL:
        return app
    is_message = _MESSAGE_CATEGORY.match(hint(notification, "category")) or _can_be_answered(notification)
    if not is_message:
        return app
    kind = AppKind.MESSENGER if app.kind is AppKind.UNKNOWN else app.kind
    return replace(app, kind=kind, privacy=Privacy.COUNT)


def _can_be_answered(notification: Notification) -> bool:
    return "x-kde-reply-placeholder-text" in notification.hints or any(
        _REPLY.search(word[: limits.NAME_LENGTH]) for action in notification.actions for word in action
    )


def hint(notification: Notification, key: str) -> str:
    value = notification.hints.get(key)
    return value[: limits.TITLE_LENGTH] if isinstance(value, str) else ""


def is_phone_number(title: str) -> bool:
    return _PHONE_NUMBER.fullmatch(title) is not None


@lru_cache(maxsize=128)
def _native_app(app_name: str, entry: str, category: str, profiles: Profiles) -> Profile:
    by_entry = profiles.named(entry) if entry else None
    by_name = profiles.named(app_name)
    if by_entry and by_name:
        # The entry is the better witness: snapd borrows the name of the app that it updates.
        is_private = not by_name.privacy.keeps_text and by_entry.kind is not AppKind.SYSTEM
        is_private = is_private and by_name.carries is None
        relays = by_entry.carries not in (None, Carries.APPS)
        return by_name if by_entry.carries is Carries.APPS or (is_private and not relays) else by_entry
    known = by_entry or by_name
    if known and known.carries is not Carries.APPS:
        return known
    kind = _CATEGORY_KINDS.get(category.partition(".")[0], AppKind.UNKNOWN)
    name = "" if by_name else app_name
    stranger = profiles.stranger(name, kind, entry="" if by_entry else entry)
    return known if known and stranger.id == NAMELESS else stranger


def _site_and_body(notification: Notification, app: Profile, profiles: Profiles) -> tuple[str, str]:
    """The site that a browser names, if any, and the body without the line that names it."""
    body = notification.body
    is_browser = app.carries is Carries.SITES
    if not is_browser and app.id in profiles.defaults:
        return "", body
    line = _SITE_LINE.match(body)
    in_line = host_of(line[1] or line[2]) if line else ""
    if line and not line[1] and "." not in in_line and in_line != "localhost":
        in_line = ""
    # With the hint, the whole body is the site's own, and its first line proves nothing.
    in_hint = hint(notification, "x-kde-origin-name") or hint(notification, "x-qutebrowser-origin")
    host = host_of(in_hint) if in_hint else in_line
    # An app without a profile may be a Chromium fork, or a site installed as an app.
    if not (is_browser or (line and line[1] and line[0].endswith("\n\n")) or profiles.at_site(host)):
        return "", body
    return host, body[line.end() :] if line and host and in_line == host else body


def _site(host: str, profiles: Profiles) -> Profile:
    if known := profiles.at_site(host):
        return known
    # On a local network a host can have any name, an app's included.
    app = host if "." in host or host == "localhost" else f"site:{host}"
    site = Profile(id=app[: limits.APP_NAME_LENGTH], label=cleaning.name(host), kind=AppKind.SITE)
    namesake = profiles.hosted_at(host)
    return replace(site, privacy=namesake.privacy) if namesake else site


def _from_phone(
    notification: Notification, sent: Sent, profiles: Profiles, named_apps: frozenset[str]
) -> Sent:
    relay = sent.profile
    relayed = replace(sent, via=relay.id)
    if name := hint(notification, "x-kde-display-appname"):
        return replace(
            relayed, profile=_phone_app(cleaning.clean(name, limits.TITLE_LENGTH), notification, profiles)
        )

    sms = replace(relayed, profile=profiles.named(_SMS) or profiles.stranger(_SMS))
    app = _phone_app(sent.title, notification, profiles)
    # GSConnect's id holds the Android package, which tells Slack from an SMS sender named "Slack".
    package = _ANDROID_PACKAGE.search(notification.replaces[: limits.TITLE_LENGTH])
    owner = package and (profiles.named(package[1]) or profiles.stranger(package[1]))
    if owner and owner.id != app.id and not owner.privacy.keeps_text:
        return replace(relayed, profile=owner) if owner.id in profiles.defaults else sms
    # It also shows the sender for any package with "sms" in its name.
    if is_phone_number(sent.title) or (package and "sms" in package[1]):
        return sms

    unwrapped = _unwrapped(replace(relayed, profile=app))
    is_known = app.id in profiles.defaults
    if package or (is_known and not app.privacy.keeps_text):
        return unwrapped
    # Only relayed notifications name the phone in a hint; the relay's own name it in their title.
    if _is_written_by(relay, sent) and sent.title.startswith(hint(notification, "x-kde-origin-name")):
        return sent
    if relay.carries is Carries.PHONE_APPS_AND_SMS:
        # The title may be a person's name, unless the user has called it an app's.
        is_app = bool(unwrapped.title) if is_known else app.id in named_apps
        return unwrapped if is_app else sms
    if is_known or app.id in named_apps or hint(notification, "x-kde-origin-name"):
        return unwrapped
    # A server's history drops that hint. An app's name is stored as it is, so it must not be a message.
    is_app = bool(unwrapped.title and _APP_NAME.fullmatch(sent.title))
    return unwrapped if is_app or app.privacy is Privacy.IGNORE else sms


def _unwrapped(sent: Sent) -> Sent:
    """A relay that puts the app's name in the title puts `title: text` in the body."""
    title, colon, body = sent.body.partition(": ")
    if colon and "\n" not in title and len(title) <= limits.NAME_LENGTH:
        return replace(sent, title=title, body=body)
    return replace(sent, title="")


def _phone_app(name: str, notification: Notification, profiles: Profiles) -> Profile:
    known = profiles.named(name)
    if known and known.kind not in _NEVER_ON_A_PHONE:
        return known
    if known:
        app = Profile(id=f"phone:{known.id}", label=cleaning.name(name), kind=AppKind.PHONE)
    else:
        app = profiles.stranger(name, AppKind.PHONE)
    if not app.privacy.keeps_text:
        return app
    # Any app on a phone may be a messenger, and what can be answered from its popup surely is.
    kind = AppKind.MESSENGER if _can_be_answered(notification) else app.kind
    return replace(app, kind=kind, privacy=Privacy.COUNT)


def _is_written_by(profile: Profile, sent: Sent) -> bool:
    signs = (layout for layout in profile.layouts if layout.identifies)
    return take_apart(signs, sent.title, sent.body) is not None
