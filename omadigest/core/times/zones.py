"""Time zones that a text names, such as "9am PT", rewritten as offsets."""

import re
from datetime import date

# When summer time begins and ends: the first Sunday from this month and day on.
_AMERICA = ((3, 8), (11, 1))
_EUROPE = ((3, 25), (10, 25))

# People write PST and CET all year, so these follow the season. CST and IST each name several zones.
_SEASONAL = {
    **dict.fromkeys(("pt", "pst", "pacific"), (-8, _AMERICA)),
    **dict.fromkeys(("mt", "mountain"), (-7, _AMERICA)),
    "ct": (-6, _AMERICA),
    **dict.fromkeys(("et", "est", "eastern"), (-5, _AMERICA)),
    **dict.fromkeys(("uk time", "london time"), (0, _EUROPE)),
    **dict.fromkeys(("cet", "mez"), (1, _EUROPE)),
    "eet": (2, _EUROPE),
}
_FIXED = {
    "pdt": -7, "mst": -7, "mdt": -6, "cdt": -5, "edt": -4, "brt": -3, "bst": 1, "cest": 2, "mesz": 2,
    "eest": 3, "sgt": 8, "hkt": 8, "jst": 9, "kst": 9, "aest": 10, "aedt": 11,
}  # fmt: skip
_NAMED = re.compile(
    rf"(?P<time>\d ?(?:(?P<part>[ap]\.?m\.?)|h|uhr)? ?\(?)(?P<name>{'|'.join([*_SEASONAL, *_FIXED])})\b"
    r"(?P<word>(?= [^\W\d]))?",
    re.IGNORECASE,
)


def with_offsets(text: str, day: date) -> str:
    return _NAMED.sub(lambda found: _spelled_out(found, day), text)


def _spelled_out(found: re.Match[str], day: date) -> str:
    name = found["name"].casefold()
    # French goes on with "14 h et demie", and "14 h est annulé".
    if found["name"].islower() and found["word"] is not None and not found["part"]:
        return found[0]
    if name in _FIXED:
        return f"{found['time']}utc{_FIXED[name]:+}"
    hours, (begins, ends) = _SEASONAL[name]
    is_summer = _sunday_from(date(day.year, *begins)) <= day.toordinal() < _sunday_from(date(day.year, *ends))
    return f"{found['time']}utc{hours + is_summer:+}"


def _sunday_from(day: date) -> int:
    return day.toordinal() + 6 - day.weekday()
