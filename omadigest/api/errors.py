"""Errors whose message is written for the user. They never quote notification text."""


class OmaDigestError(Exception):
    """Something failed. The message names the cause and, where there is one, the remedy."""


class BadInputError(OmaDigestError):
    """A request or file was refused, and nothing changed."""
