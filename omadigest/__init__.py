"""OmaDigest. Its modules are internal: the public surface is listed in docs/interfaces.md."""

__version__ = "0.2.0"
