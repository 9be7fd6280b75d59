"""The result of one check."""

from typing import Literal, NamedTuple


class Check(NamedTuple):
    name: str
    state: Literal["ok", "warning", "problem"]
    """With a warning OmaDigest works, but lacks something."""
    detail: str
    remedy: str = ""
    """Empty if there is none, or if the detail is an error that names its own."""
