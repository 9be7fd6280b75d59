"""A popup as it is looked at for signs of something live: its words, marks, buttons and sender."""

import re

from omadigest.core.intake.layouts import Parts
from omadigest.core.intake.senders import Sent, hint
from omadigest.core.intake.signs import Signs
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import AppKind

_LENGTH = 300
_BUTTONS = 8
# The words in a path, a file's name or an address say nothing of the popup.
_NAME_OF_A_THING = re.compile(r"(?<![!-~])(?=[!-~]*?(?:\w@\w|\w\.[a-z][a-z\d]{0,3}\b|/\w+/))[!-~]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_-]")
# These pass on what people write, and people write about alarms and sign-in requests without making any.
_RELAY_WRITING = (AppKind.CHAT, AppKind.MESSENGER, AppKind.MAIL, AppKind.TRACKER, AppKind.CALENDAR)


class Glimpse:
    def __init__(self, notification: Notification, sent: Sent, parts: Parts, signs: Signs) -> None:
        self.notification, self.sent, self.parts, self.signs = notification, sent, parts, signs
        self.kind = parts.layout.kind or sent.profile.kind
        self.title = _NAME_OF_A_THING.sub("x", sent.title[:_LENGTH].lower())
        self.body = _NAME_OF_A_THING.sub("x", sent.body[:_LENGTH].lower())
        self.words = f"{self.title}\n{self.body}"
        # The default action is a click on the popup, whatever its label says.
        buttons = [action for action in notification.actions[:_BUTTONS] if action[0] != "default"]
        self._buttons = "\n".join(word[:_LENGTH] for button in buttons for word in button).lower()
        marks = (
            f"category:{hint(notification, 'category')}",
            f"event:{hint(notification, 'x-kde-eventId')}",
            hint(notification, "sound-name"),
            notification.icon,
            # A page names its own buttons.
            *(key[:_LENGTH] for key, _ in buttons if not sent.site),
        )
        self._marks = " ".join(marks).lower()

    def says(self, *signs: str) -> bool:
        """Whether its words have any of them."""
        return any(self.signs.within(sign, self.words) for sign in signs)

    def has_line(self, sign: str) -> bool:
        return self.signs.is_line(sign, self.words)

    def is_marked(self, mark: str) -> bool:
        return self.signs.within(f"marks.{mark}", self._marks)

    def has_button(self, button: str) -> bool:
        return bool(self._buttons) and self.signs.is_line(f"buttons.{button}", self._buttons)

    def is_from(self, apps: str) -> bool:
        names = f"{self.sent.profile.label} {self.sent.entry}".lower()
        return self.signs.within(f"apps.{apps}", names)

    def is_called(self, *signs: str) -> bool:
        """Scripts put their subject where an app's name goes, as in "changeVolume"."""
        name = _HUMP.sub(" ", self.notification.app_name[:_LENGTH]).lower()
        return any(self.signs.within(sign, name) for sign in signs)

    @property
    def asks_yes_or_no(self) -> bool:
        """By the labels of its buttons or, in any language, by their keys."""
        return all(self.has_button(word) or self.is_marked(word) for word in ("accept", "refuse"))

    @property
    def is_sticky(self) -> bool:
        return self.notification.timeout == 0

    @property
    def is_writing(self) -> bool:
        return self.kind in _RELAY_WRITING or self.is_marked("message")

    @property
    def may_be_script(self) -> bool:
        """A script may go by any name, but it has no desktop entry."""
        return self.kind is AppKind.SCRIPT or (self.kind is AppKind.UNKNOWN and not self.sent.entry)

    @property
    def is_page(self) -> bool:
        return self.kind is AppKind.SITE

    @property
    def is_at_a_site_without_calls(self) -> bool:
        """Any page can draw a ringing phone. Where the browser names no site, it may be a real one."""
        host = self.sent.site
        return self.is_page and bool(host) and not self.signs.is_line("sites.calls", host)

    @property
    def may_advertise(self) -> bool:
        """A page, or a phone's app that nothing is known of."""
        return self.is_page or (self.kind is AppKind.PHONE and bool(self.sent.via))

    @property
    def is_local(self) -> bool:
        """A program on this machine speaks for itself."""
        return not (self.sent.via or self.is_page or self.is_writing or self.kind is AppKind.PHONE)
