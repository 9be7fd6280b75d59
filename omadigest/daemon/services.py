"""The daemon's features, in the order in which they start."""

from omadigest.daemon.agents import Agents
from omadigest.daemon.alerts import Alerts
from omadigest.daemon.attention import Attention
from omadigest.daemon.clearing import Clearing
from omadigest.daemon.data import Data
from omadigest.daemon.drafting import Drafting
from omadigest.daemon.handoff import Handoffs
from omadigest.daemon.listener import Listener
from omadigest.daemon.memory import Memories
from omadigest.daemon.model import Model
from omadigest.daemon.push import Push
from omadigest.daemon.quiet import Quiet
from omadigest.daemon.rules import Rules
from omadigest.daemon.service import Service
from omadigest.daemon.settings import Settings
from omadigest.daemon.source_setup import SourceSetup
from omadigest.daemon.sources import Sources
from omadigest.daemon.templates import Templates

SERVICES: tuple[type[Service], ...] = (
    Attention,
    Memories,
    Model,
    Data,
    Settings,
    Rules,
    Templates,
    Drafting,
    Quiet,
    Clearing,
    Alerts,
    Listener,
    Sources,
    SourceSetup,
    Push,
    Agents,
    Handoffs,
)
