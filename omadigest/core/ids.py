"""Ids: a prefix that names the type, and a hash of canonical JSON under that same label."""

import hashlib
import json
from collections.abc import Container

_json = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False).encode


def derive(kind: str, *parts: object) -> str:
    # Part by part: the encoder is slow to start on a list, and most parts are plain text or numbers.
    canonical = ",".join(
        [repr(part) if type(part) in (int, float) else _json(part) for part in (kind, *parts)]
    )
    return f"{kind}_{hashlib.blake2b(f'[{canonical}]'.encode(), digest_size=6).hexdigest()}"


def fresh(taken: Container[str], kind: str, *parts: object) -> str:
    """The derived id, or the first variant of it that is not taken."""
    candidate = derive(kind, *parts)
    while candidate in taken:
        candidate = derive(kind, candidate)
    return candidate
