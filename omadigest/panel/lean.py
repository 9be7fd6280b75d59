"""Keeps the panel's process small and quick to start. It stays in memory all day."""

import gc
import sys
from importlib import import_module
from types import ModuleType
from typing import cast


def prepare_process() -> None:
    """Call it before anything imports asyncio."""
    # Starting makes many objects that live for good, and the default pace would sift them again and again.
    gc.set_threshold(20_000)
    # asyncio loads OpenSSL, 4 MB of it, wherever `ssl` can be imported. The panel only talks to the bus.
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = cast(ModuleType, None)
        import_module("asyncio")
        del sys.modules["ssl"]
