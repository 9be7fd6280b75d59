"""What is useless a minute later, and so passes through a quiet mode.

A mark that an app sets for machines is believed in any language. Words are believed according to who could
have written them: a program more than a page, and a page more than a message.
"""

import re

from omadigest.core.config import Config
from omadigest.core.inbox.reader import urgency_of
from omadigest.core.intake.layouts import Parts
from omadigest.core.intake.noise import is_level
from omadigest.core.intake.secrets.masking import has_login_code
from omadigest.core.intake.senders import Sent, hint, is_phone_number
from omadigest.core.quiet.glimpse import Glimpse
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import CHAT_KINDS, AppKind, Intent, Live, Urgency

_NEVER_RINGS = (AppKind.MAIL, AppKind.TRACKER, AppKind.CALENDAR)
_PERCENT = re.compile(r"(?<![\d.,])(\d{1,3})(?:[.,]\d+)? ?%")
_CLOCK_TIME = re.compile(r"\d:\d\d")
_TIME_OF_DAY = re.compile(r"(?: \w{1,3})? \d\d?:\d\d(?: ?[ap]m)?")
_ORNAMENT = re.compile(r"^\W+")
_SETTINGS = ("keys.setting", "keys.switch", "keys.level")
_NUMBER = re.compile(r"\d")
_LOW_PERCENT = 15
_TICK = 2000
_BLINK = 1000
_FEW_WORDS = 8
_TERSE_WORDS = 5
_FLASH_WORDS = 4
_VALUE_WORDS = 3


def live_kind(notification: Notification, sent: Sent, parts: Parts, config: Config) -> Live | None:
    popup = Glimpse(notification, sent, parts, config.signs)
    if is_level(notification, sent, config.signs):
        return Live.LEVEL
    if popup.kind is AppKind.MEDIA:
        return None
    if popup.kind is AppKind.AGENT:
        # Whatever else it says is about its work.
        return Live.AGENT if parts.layout.intent is Intent.REQUEST or popup.says("prompts.agent") else None
    if _is_call(popup):
        return Live.CALL
    if _is_alarm(popup):
        return Live.ALARM
    if _is_prompt(popup):
        return Live.PROMPT
    # The number of a missed call is no code.
    if _hands_over_a_code(sent, config) and not (popup.says("calls.over") and popup.says("calls.call")):
        return Live.CODE
    if popup.is_local and _is_power(popup):
        return Live.POWER
    return Live.FEEDBACK if popup.is_local and _is_feedback(popup) else None


def is_emergency(notification: Notification, sent: Sent, parts: Parts, config: Config) -> bool:
    """A critical popup in which a program speaks for itself."""
    if urgency_of(notification) is not Urgency.CRITICAL or sent.via:
        return False
    popup = Glimpse(notification, sent, parts, config.signs)
    # The portal, which names no app, makes some messengers' every message critical.
    is_message = popup.is_marked("message") or (popup.is_writing and not notification.app_name)
    return not (is_message or popup.is_page or popup.kind is AppKind.MEDIA)


def _hands_over_a_code(sent: Sent, config: Config) -> bool:
    """A bare number in a contact's message is masked to be safe, but it is no reason to interrupt."""
    is_contact = sent.profile.kind is AppKind.MESSENGER and not is_phone_number(sent.title)
    return has_login_code(
        sent.title, sent.body, config.secrets, AppKind.CHAT if is_contact else sent.profile.kind
    )


def _is_call(popup: Glimpse) -> bool:
    if popup.is_marked("call_over") or popup.is_at_a_site_without_calls:
        return False
    if popup.is_marked("call"):
        return True
    if popup.kind in _NEVER_RINGS or popup.says("calls.over"):
        return False
    if popup.may_advertise and popup.says("offers.advert"):
        return False
    if popup.has_button("refuse") and (popup.has_button("answer") or popup.has_button("join")):
        return True
    if popup.has_button("answer") and not popup.is_page:
        return True
    is_generic_call = hint(popup.notification, "category") == "call"
    if popup.asks_yes_or_no and (is_generic_call or popup.says("calls.call")):
        return True
    if popup.has_line("calls.ringing"):
        return True
    # A program that relays nobody's words may put anything around them.
    if popup.is_local and popup.signs.opens("calls.ringing", popup.title) and popup.says("calls.call"):
        return True
    return popup.has_line("calls.maybe_ringing") and (is_generic_call or _says_only_who_calls(popup))


def _says_only_who_calls(popup: Glimpse) -> bool:
    """Unlike "Opportunity is calling" above an advert, or "the landlord is calling" in a message."""
    rest = [line for line in popup.words.split("\n") if line]
    rest = [line for line in rest if not popup.signs.is_line("calls.maybe_ringing", line)]
    label = popup.sent.profile.label.lower()
    rest = [line for line in rest if not (line == popup.title and _names_a_call(popup))]
    if popup.may_advertise or popup.is_writing:
        return all(line in label or label in line or popup.words.count(line) > 1 for line in rest)
    return _is_short(" ".join(rest))


def _names_a_call(popup: Glimpse) -> bool:
    """As "Direct call" does, where a chat app would otherwise name the writer."""
    is_short = _is_short(popup.title, _VALUE_WORDS)
    return popup.is_writing and is_short and popup.signs.within("calls.call", popup.title)


def _is_alarm(popup: Glimpse) -> bool:
    if hint(popup.notification, "category") == "alarm.ringing":
        return True
    if popup.is_writing or popup.kind is AppKind.PAGING:
        return False
    if popup.is_marked("alarm") or (popup.has_button("snooze") and popup.has_button("stop")):
        return True
    if popup.says("alarms.machinery") or (not popup.is_local and popup.says("offers.advert")):
        return False
    is_clock = popup.is_from("clock") or (popup.is_local and popup.is_marked("clock"))
    if popup.says("alarms.rings") or (popup.is_local and popup.says("alarms.cooked")):
        return is_clock or popup.is_local or _is_short(popup.words)
    if (popup.is_local or is_clock) and popup.says("alarms.rest"):
        return True
    # What is gone at once is a tick of the countdown.
    if popup.says("alarms.not_now", "offers.offer") or 0 < popup.notification.timeout <= _TICK:
        return False
    is_named = popup.signs.is_line("alarms.name", _TIME_OF_DAY.sub("", popup.title)) or (
        popup.may_be_script
        and _is_short(popup.title, _VALUE_WORDS)
        and popup.signs.within("alarms.name", popup.title)
    )
    if is_clock or is_named:
        # On a phone, a burglar alarm has the same name.
        return popup.is_local or popup.has_button("snooze") or popup.has_button("stop") or _tells_time(popup)
    # Omarchy's reminders are timers that the user has just set.
    if "omarchy-glyph" in popup.notification.hints and popup.signs.is_line("alarms.reminder", popup.title):
        return True
    if popup.may_be_script and popup.says("alarms.face"):
        return True
    return popup.has_button("snooze") and popup.says("alarms.name")


def _tells_time(popup: Glimpse) -> bool:
    return popup.signs.is_line("alarms.name", popup.title) and _CLOCK_TIME.search(popup.body) is not None


def _is_prompt(popup: Glimpse) -> bool:
    if popup.is_marked("prompt"):
        return True
    if popup.is_writing:
        return popup.kind in CHAT_KINDS and popup.asks_yes_or_no and popup.says("prompts.transfer")
    is_outside = not popup.is_local and popup.kind is not AppKind.SECURITY
    # A page that wants to be noticed asks to stay. One that waits for an answer has buttons for it.
    if popup.is_page and (popup.says("offers.advert") or (popup.is_sticky and not popup.asks_yes_or_no)):
        return False
    is_offer = popup.says("offers.offer")
    if popup.asks_yes_or_no and not popup.is_page:
        return not is_offer or popup.says("prompts.waits", "prompts.sign_in")
    if popup.says("prompts.over"):
        return False
    if popup.says("prompts.sign_in") or (
        not popup.is_page and popup.says("prompts.approve") and popup.says("prompts.login")
    ):
        return True
    if popup.says("prompts.act") and popup.says("prompts.device") and not is_offer:
        return not is_outside or _is_short(popup.body)
    return not popup.is_page and popup.says("prompts.waits")


def _is_power(popup: Glimpse) -> bool:
    if popup.is_marked("other_power") or popup.says("power.accessory", "power.over"):
        return False
    if popup.says("power.stopping"):
        return True
    is_marked = popup.is_marked("power")
    if not (is_marked or popup.is_from("power") or popup.says("power.battery")):
        return False
    if popup.says("power.critical"):
        return True
    if popup.says("power.fine"):
        return False
    if percent := _PERCENT.search(popup.words):
        return int(percent[1]) <= _LOW_PERCENT
    return is_marked or popup.says("power.low")


def _is_feedback(popup: Glimpse) -> bool:
    if popup.says("offers.offer") and not popup.says("keys.captured"):
        return False
    if popup.is_marked("feedback") or popup.is_from("capture"):
        return True
    if popup.says("keys.unasked") or popup.signs.within("keys.unasked", popup.sent.profile.id):
        return False
    if popup.signs.within("keys.captured", popup.title):
        return True
    if _flashes_by(popup) or _tells_a_setting(popup):
        return True
    is_brief = _is_short(popup.words) or (popup.notification.is_fleeting and _is_short(popup.title))
    return is_brief and (
        popup.says("keys.choice", "keys.captured") or (popup.says("keys.switch") and popup.says("keys.state"))
    )


def _flashes_by(popup: Glimpse) -> bool:
    """A script's few words that are meant to be gone at once. So a key binding answers, in any language."""
    is_script = popup.kind is AppKind.SCRIPT or (
        popup.may_be_script and 0 < popup.notification.timeout <= _BLINK
    )
    is_flash = is_script and popup.notification.is_fleeting and not popup.notification.actions
    is_news = popup.says("noise.news", "noise.playing", "alarms.not_now") or _NUMBER.search(popup.words)
    return is_flash and _is_short(popup.words, _FLASH_WORDS) and not is_news


def _tells_a_setting(popup: Glimpse) -> bool:
    """A script's word that something is now on, off or another value. Key bindings switch anything."""
    if not popup.may_be_script or popup.notification.actions or not _is_short(popup.words):
        return False
    if popup.says("noise.news", "noise.playing", "alarms.name", "alarms.machinery"):
        return False
    if popup.is_called(*_SETTINGS) or popup.says("keys.gauge"):
        return True
    is_terse = _is_short(popup.words, _TERSE_WORDS)
    if popup.says("keys.switched"):
        return is_terse or popup.kind is AppKind.SCRIPT
    return is_terse and any(popup.signs.opens(sign, _ORNAMENT.sub("", popup.title)) for sign in _SETTINGS)


def _is_short(text: str, words: int = _FEW_WORDS) -> bool:
    return len(re.findall(r"[\w'./-]+", text)) <= words
