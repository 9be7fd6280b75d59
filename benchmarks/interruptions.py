"""Whether a popup reaches the user in focus."""

from omadigest.core.broker.broker import Broker
from omadigest.core.config import Config
from omadigest.core.effects import Effect, PassThrough, SendAlert
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.simulation import Simulation
from omadigest.core.state import State


class _Screen(Simulation):
    lit = False

    def carry_out(self, effect: Effect) -> None:
        super().carry_out(effect)
        self.lit |= isinstance(effect, PassThrough | SendAlert)


def interrupts(popup: Notification, config: Config) -> bool:
    """As a copy or as an alert, when it comes alone."""
    now = popup.at or 0
    screen = _Screen(Broker(State(), config, now), now, Mode.FOCUS)
    screen.receive(popup)
    return screen.lit
