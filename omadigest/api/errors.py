"""Errors whose message is written for the user. They never quote notification text."""

from enum import StrEnum


class ErrorCode(StrEnum):
    """What a program can tell of an error without reading its message."""

    BAD_INPUT = "bad_input"
    NOT_FOUND = "not_found"
    LIMIT = "limit"
    UNAVAILABLE = "unavailable"
    STORAGE = "storage"
    FAILED = "failed"


class OmaDigestError(Exception):
    """Something failed. The message names the cause and, where there is one, the remedy."""

    code: str = ErrorCode.FAILED


class OutOfReachError(OmaDigestError):
    """Something outside is missing, or does not answer. It may work later."""

    code = ErrorCode.UNAVAILABLE


class StorageError(OmaDigestError):
    """The database or a config file could not be written."""

    code = ErrorCode.STORAGE


class BadInputError(OmaDigestError):
    """A request or file was refused, and nothing changed."""

    code: str = ErrorCode.BAD_INPUT


class NotFoundError(BadInputError):
    """What a request names does not exist, or no longer does."""

    code = ErrorCode.NOT_FOUND


class LimitError(BadInputError):
    """A request would pass one of the limits."""

    code = ErrorCode.LIMIT


def code_of(error: Exception) -> str:
    return error.code if isinstance(error, OmaDigestError) else ErrorCode.FAILED
