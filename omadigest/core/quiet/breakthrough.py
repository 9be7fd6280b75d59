"""Family writes in messengers that are only counted. What cannot wait there is shown, and not kept."""

from collections import deque
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.assess.assessor import Assessor
from omadigest.core.config import CurrentConfig
from omadigest.core.effects import Outbox, PassThrough
from omadigest.core.inbox.reader import Reader
from omadigest.core.quiet.modes import Modes
from omadigest.core.quiet.popups import read_in_passing
from omadigest.core.records.arrival import Notification
from omadigest.core.records.assessment import Need
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import Privacy, Urgency

URGENT = "urgent"


class Breakthrough:
    def __init__(self, config: CurrentConfig, assessor: Assessor, modes: Modes, outbox: Outbox) -> None:
        self._config = config
        self._assessor = assessor
        self._modes = modes
        self._outbox = outbox
        self._shown: deque[Instant] = deque(maxlen=limits.ALERTS)

    def let_through(self, notification: Notification, origin: Origin, reader: Reader, now: Instant) -> bool:
        """For a popup that is being held. Returns whether the user gets a copy."""
        desktop = self._modes.desktop
        if (
            not desktop.holding
            or desktop.user_dnd
            or self._config().privacy.mode(origin) is not Privacy.COUNT
        ):
            return False
        if len(self._shown) == limits.ALERTS and abs(now - self._shown[0]) < limits.ALERT_WINDOW:
            return False
        item = read_in_passing(notification, origin, reader, now)
        # Browsers and the portal make some messengers' every message critical, so only the words count.
        if self._assessor.preview(replace(item, urgency=Urgency.NORMAL)).need is not Need.ALERT:
            return False
        self._shown.append(now)
        self._outbox.add(PassThrough(origin=origin, notification=notification, live=URGENT))
        return True
