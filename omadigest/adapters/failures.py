"""Logging what went wrong, without any notification's text."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from omadigest.api.errors import OmaDigestError

log = logging.getLogger(__name__)


def log_failure(what: str, error: BaseException) -> None:
    """An unforeseen error's message could quote a notification, so only its type and place are logged."""
    if isinstance(error, OmaDigestError):
        log.warning("%s: %s", what, error)
    else:
        log.error(
            "%s raised %s\n%s", what, type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
        )


@contextmanager
def contained(what: str) -> Iterator[None]:
    """For a step whose failure, of whatever kind, must not stop the steps after it."""
    try:
        yield
    except Exception as error:
        log_failure(what, error)


def explained(what: str, error: Exception) -> str:
    """The error in words for the user. An unforeseen one is logged, and told only by its type."""
    if isinstance(error, OmaDigestError):
        return str(error)
    log_failure(what, error)
    return f"{what} hit a bug ({type(error).__name__}). Please report it."
