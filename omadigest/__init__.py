"""OmaDigest. Its modules are internal: the public surface is listed in docs/interfaces.md."""

__version__ = "0.1.0"
