"""A mode in words."""

from omadigest.cli.output import local_time


def mode_words(mode: str, until: str | None, reason: str) -> str:
    timed = f"{mode} until {local_time(until)}" if until else mode
    if not reason:
        return timed
    return f"{timed}, because of {reason}" + ("" if until else ", until that ends")
