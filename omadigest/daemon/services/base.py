"""What all services share."""

from omadigest.core.broker.broker import Broker
from omadigest.daemon.runtime import Runtime


class Service:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime

    @property
    def broker(self) -> Broker:
        return self.runtime.broker

    async def start(self) -> None:
        """An `OmaDigestError` from here stops the daemon with its message."""

    async def stop(self) -> None:
        """Called in the reverse order of `start`."""

    def reconfigured(self) -> None:
        """`broker.config` has been read again."""
