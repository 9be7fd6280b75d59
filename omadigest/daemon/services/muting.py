"""Closing muted popups as they appear."""

from contextlib import suppress

from omadigest.adapters.bus.popups import Arrived
from omadigest.api.errors import OmaDigestError
from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.quiet import QuietService


class MutingService(Service):
    def __init__(self, runtime: Runtime, quiet: QuietService) -> None:
        super().__init__(runtime)
        self._quiet = quiet

    def heard(self, arrived: Arrived) -> None:
        if self.broker.closes_popup(arrived.notification, self.runtime.now()):
            arrived.popup.on_numbered = lambda number: self.runtime.spawn(self._close(number))

    async def _close(self, popup: int) -> None:
        if (server := self._quiet.server) and server.can.clear:
            with suppress(OmaDigestError):  # Its app may have closed it first.
                await server.close(popup)
