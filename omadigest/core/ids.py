"""Ids: a prefix that names the type, and a hash of canonical JSON under that same label."""

import hashlib
import json


def derive(kind: str, *parts: object) -> str:
    canonical = json.dumps([kind, *parts], separators=(",", ":"), sort_keys=True)
    return f"{kind}_{hashlib.blake2b(canonical.encode(), digest_size=6).hexdigest()}"
