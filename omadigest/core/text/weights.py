"""Linear models over hashed features. Their file holds numbers only, so no word can be read out of it."""

import struct
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import field
from zlib import crc32

from omadigest.core.records.base import record

SLOTS = 2**18
_HEADER = struct.Struct("<8sf")


def slot(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) % SLOTS


@record
class Features:
    """Features that are present, and the value that each has."""

    slots: Collection[int]
    value: float = 1.0
    sums: dict[tuple[int, str], int] = field(default_factory=dict, init=False, compare=False)
    """By file and question. An item's own features are weighed beside each earlier ask in turn."""


class Weights:
    """One signed byte a slot, for each of several named questions."""

    def __init__(self, data: bytes) -> None:
        self.checksum = crc32(data)
        self._models: dict[str, tuple[float, Sequence[int]]] = {}
        for start in range(0, len(data), _HEADER.size + SLOTS):
            name, scale = _HEADER.unpack_from(data, start)
            weights = memoryview(data)[start + _HEADER.size :][:SLOTS].cast("b")
            self._models[name.rstrip(b"\0").decode()] = scale, weights

    def log_odds(self, question: str, parts: Iterable[Features]) -> float:
        scale, weights = self._models[question]
        key, terms = (self.checksum, question), []
        for part in parts:
            if key not in part.sums:
                part.sums[key] = sum([weights[each] for each in part.slots])
            terms.append(part.value * part.sums[key])
        return scale * sum(terms)


def packed(models: Mapping[str, Sequence[float]]) -> bytes:
    """The file that `Weights` reads."""
    data = b""
    for name, weights in models.items():
        scale = max(map(abs, weights)) / 127
        data += (
            _HEADER.pack(name.encode(), scale)
            + array("b", (round(each / scale) for each in weights)).tobytes()
        )
    return data
