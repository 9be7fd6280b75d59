"""Defaults that come from the machine."""

import getpass
import os
import struct
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import cache
from io import BytesIO
from pathlib import Path
from zoneinfo import ZoneInfo


def login_names() -> tuple[str, ...]:
    try:
        return (getpass.getuser(),)
    except (KeyError, OSError):
        return ()


def local_zone() -> tzinfo:
    """Asked afresh each time, because a laptop travels."""
    with suppress(LookupError, ValueError, OSError):
        if name := os.environ.get("TZ", "").removeprefix(":"):
            return _named_zone(name)
        import tzlocal

        return tzlocal.reload_localzone()
    return datetime.now(UTC).astimezone().tzinfo or UTC


@cache
def _named_zone(name: str) -> ZoneInfo:
    """TZ holds a name, a path, or a POSIX rule such as CET-1CEST,M3.5.0,M10.5.0/3."""
    if name.startswith("/"):
        return ZoneInfo.from_file(BytesIO(Path(name).read_bytes()))
    with suppress(LookupError, ValueError):
        return ZoneInfo(name)
    # zoneinfo reads such a rule only as the footer of a TZif file (RFC 8536), so it gets an empty one.
    block = struct.pack(">4sc15x6l6x4s", b"TZif", b"2", 0, 0, 0, 0, 1, 4, b"UTC")
    return ZoneInfo.from_file(BytesIO(2 * block + f"\n{name}\n".encode()))
