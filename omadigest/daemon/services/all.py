"""Every service, each handed those that it uses."""

from collections.abc import Iterator

from omadigest.daemon.runtime import Runtime
from omadigest.daemon.services.alerts import AlertService
from omadigest.daemon.services.automatic import AutomaticService
from omadigest.daemon.services.base import Service
from omadigest.daemon.services.clearing import ClearingService
from omadigest.daemon.services.config import ConfigService
from omadigest.daemon.services.digests import DigestService
from omadigest.daemon.services.going import GoingService
from omadigest.daemon.services.listener import ListenerService
from omadigest.daemon.services.model import ModelService
from omadigest.daemon.services.muting import MutingService
from omadigest.daemon.services.popups import PopupService
from omadigest.daemon.services.quiet import QuietService
from omadigest.daemon.services.set_aside import SetAsideService
from omadigest.daemon.services.sources import SourceService


class Services:
    def __init__(self, runtime: Runtime) -> None:
        """They start in this order."""
        self.digests = DigestService(runtime)
        self.model = ModelService(runtime)
        self.set_aside = SetAsideService(runtime)
        self.config = ConfigService(runtime)
        self.quiet = QuietService(runtime)
        self.muting = MutingService(runtime, self.quiet)
        self.popups = PopupService(runtime, self.quiet)
        self.going = GoingService(runtime, self.quiet, self.popups)
        self.clearing = ClearingService(runtime, self.quiet, self.popups.follower)
        self.alerts = AlertService(runtime, self.quiet, self.clearing, self.going)
        self.listener = ListenerService(runtime, self.quiet, self.alerts, self.popups, self.muting)
        self.automatic = AutomaticService(runtime, self.quiet, self.alerts)
        self.sources = SourceService(runtime)

    def __iter__(self) -> Iterator[Service]:
        return iter(vars(self).values())
