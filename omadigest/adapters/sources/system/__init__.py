"""This machine's health. Each category is a feed of its own."""

from collections.abc import Callable
from datetime import tzinfo

from omadigest.adapters.sources.feed import Feed
from omadigest.adapters.sources.system.crashes import Crashes
from omadigest.adapters.sources.system.disks import Disks
from omadigest.adapters.sources.system.network import Network
from omadigest.adapters.sources.system.power import Battery, Mains
from omadigest.adapters.sources.system.units import Units
from omadigest.core.settings.sources import SystemSettings


def feeds(settings: SystemSettings, _zone: tzinfo) -> list[Feed]:
    kinds: dict[str, Callable[[str], Feed]] = {
        "battery": Battery,
        "power": Mains,
        "disk": lambda name: Disks(name, settings.disks),
        "network": Network,
        "units": Units,
        "crashes": Crashes,
    }
    return [kinds[name](name) for name, is_on in settings.categories if is_on]
