"""Hosts the broker as the daemon does, on a virtual clock and a desktop that always works."""

from dataclasses import replace

from omadigest.core.broker.broker import Broker
from omadigest.core.effects import Effect, ModeChanged, SendAlert
from omadigest.core.records.arrival import Notification
from omadigest.core.records.base import Instant
from omadigest.core.records.desktop import Desktop
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Mode


class Simulation:
    def __init__(self, broker: Broker, now: Instant, mode: Mode | None = None) -> None:
        self.broker = broker
        self.now = now
        if mode is not None:
            broker.set_mode(mode, now)
        broker.desktop_changed(Desktop(has_server=True, holding=broker.is_quiet), now)
        self.settle()

    def receive(self, notification: Notification) -> Item | None:
        self.run_until(notification.at or self.now)
        item = self.broker.receive(notification, self.now)
        self.settle()
        return item

    def run_until(self, end: Instant) -> None:
        while (wake := self.broker.next_wake(self.now)) <= end and self.now < end:
            self.now = max(self.now, wake)
            self.settle()
        self.now = max(self.now, end)

    def settle(self) -> None:
        while True:
            self.broker.tick(self.now)
            self.commit()
            effects = self.broker.take_effects()
            if not effects:
                return
            for effect in effects:
                self.carry_out(effect)

    def commit(self) -> None:
        """Nothing is stored, unless a subclass does so."""

    def carry_out(self, effect: Effect) -> None:
        if isinstance(effect, SendAlert):
            self.broker.alert_sent(effect.id, True, self.now)
        elif isinstance(effect, ModeChanged):
            desktop = replace(self.broker.desktop, holding=effect.mode is not Mode.OBSERVE)
            self.broker.desktop_changed(desktop, self.now)
