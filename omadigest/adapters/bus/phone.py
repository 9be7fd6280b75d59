"""Answering a phone's notification through KDE Connect, for as long as the phone has it."""

from dataclasses import field
from typing import Any

from omadigest.adapters.bus.connection import CallError, Connection, Target
from omadigest.api.errors import OutOfReachError
from omadigest.core import limits
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import record

RELAY = "kdeconnect"
_DAEMON = Target("org.kde.kdeconnect", "/modules/kdeconnect", "org.kde.kdeconnect.daemon")
_LIST = "org.kde.kdeconnect.device.notifications"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


@record
class PhoneThread:
    phone: Target
    message: Target
    reply_id: str = field(repr=False)

    async def reply(self, connection: Connection, text: str) -> None:
        try:
            is_there = await connection.get(self.message, "replyId") == self.reply_id
        except CallError:
            is_there = False
        if not is_there:  # KDE Connect would take the reply, and lose it.
            raise OutOfReachError("The phone no longer has that notification, so nothing was sent.")
        await connection.call(self.phone, "sendReply", "ss", self.reply_id, text)


async def find_thread(connection: Connection, popup: Notification) -> PhoneThread | None:
    """A popup does not name its message, so it is known by its words, if only one message has them."""
    found = []
    for device in (await connection.call(_DAEMON, "devices", "bb", True, True))[0]:
        phone = Target(_DAEMON.name, f"{_DAEMON.path}/devices/{device}/notifications", _LIST)
        try:
            (keys,) = await connection.call(phone, "activeNotifications")
        except CallError:  # This device shares none.
            continue
        for key in keys[: limits.LIVE_POPUPS]:
            message = Target(phone.name, f"{phone.path}/{key}", f"{_LIST}.notification")
            fields = await connection.get_all(message)
            if fields.get("replyId") and (popup.summary, popup.body) in _layouts(fields):
                found.append(PhoneThread(phone=phone, message=message, reply_id=fields["replyId"]))
    return found[0] if len(found) == 1 else None


def _layouts(fields: dict[str, Any]) -> list[tuple[str, str]]:
    app, title, text = (str(fields.get(key, "")) for key in ("appName", "title", "text"))
    bare = [(title, text), (app, f"{title}: {text}" if title not in ("", app) else text)]
    return [
        (summary, body.translate(_ESCAPES))
        for heading, body in bare
        for summary in (heading, heading.translate(_ESCAPES))
    ] + bare
