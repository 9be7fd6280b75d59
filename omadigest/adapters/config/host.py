"""Defaults that come from the machine."""

import getpass
import os
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo


def login_names() -> tuple[str, ...]:
    try:
        return (getpass.getuser(),)
    except (KeyError, OSError):
        return ()


def local_zone() -> tzinfo:
    """Asked afresh each time, because a laptop travels."""
    try:
        if name := os.environ.get("TZ", "").removeprefix(":"):
            return ZoneInfo(name)
        import tzlocal

        return tzlocal.reload_localzone()
    except (LookupError, ValueError, OSError):
        # TZ may be a path or a POSIX rule such as CET-1CEST, which only the C library reads.
        return datetime.now(UTC).astimezone().tzinfo or UTC
