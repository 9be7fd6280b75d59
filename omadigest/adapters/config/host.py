"""Defaults that come from the machine."""

import getpass
import os
import pwd
import struct
from contextlib import suppress
from datetime import UTC, tzinfo
from functools import cache
from io import BytesIO
from pathlib import Path
from zoneinfo import ZoneInfo


def login_names() -> tuple[str, ...]:
    try:
        return (getpass.getuser(),)
    except (KeyError, OSError):
        return ()


def account_names() -> tuple[str, ...]:
    """The account's first name, its whole name and its login, as far as it has them."""
    try:
        whole = pwd.getpwuid(os.getuid()).pw_gecos.partition(",")[0].strip()
    except KeyError:
        whole = ""
    names = (whole.partition(" ")[0], whole, *login_names())
    return tuple(name for name in names if name and name.isprintable())


def zone_file() -> Path | None:
    """The file that says where the machine is, unless TZ names a zone outright."""
    name = os.environ.get("TZ", "").removeprefix(":") or "/etc/localtime"
    return Path(name) if name.startswith("/") else None


def local_zone() -> tzinfo:
    """Asked afresh each time, because a laptop travels. With no readable zone it is UTC, as for libc."""
    with suppress(LookupError, ValueError, OSError):
        path = zone_file()
        return _zone_in(path.read_bytes()) if path else _named_zone(os.environ["TZ"].removeprefix(":"))
    return UTC


@cache
def _zone_in(data: bytes) -> ZoneInfo:
    return ZoneInfo.from_file(BytesIO(data))


def _named_zone(name: str) -> ZoneInfo:
    """A name, or a POSIX rule such as CET-1CEST,M3.5.0,M10.5.0/3."""
    with suppress(LookupError, ValueError):
        return ZoneInfo(name)
    # zoneinfo reads such a rule only as the footer of a TZif file (RFC 8536), so it gets an empty one.
    block = struct.pack(">4sc15x6l6x4s", b"TZif", b"2", 0, 0, 0, 0, 1, 4, b"UTC")
    return _zone_in(2 * block + f"\n{name}\n".encode())
