"""Ids: a prefix that names the type, and a hash of canonical JSON under that same label."""

import hashlib
import json
from collections.abc import Container

_canonical = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


def derive(kind: str, *parts: object) -> str:
    canonical = _canonical([kind, *parts])
    return f"{kind}_{hashlib.blake2b(canonical.encode(), digest_size=6).hexdigest()}"


def fresh(taken: Container[str], kind: str, *parts: object) -> str:
    """The derived id, or the first variant of it that is not taken."""
    candidate = derive(kind, *parts)
    while candidate in taken:
        candidate = derive(kind, candidate)
    return candidate
