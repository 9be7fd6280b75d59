"""The daemon's features, in the order in which they start."""

from omadigest.daemon.attention import Attention
from omadigest.daemon.data import Data
from omadigest.daemon.memory import Memories
from omadigest.daemon.service import Service

SERVICES: tuple[type[Service], ...] = (
    Attention,
    Memories,
    Data,
)
