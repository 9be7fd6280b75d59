"""`omadigest mcp`. The SDK is slow to import, so the help does not wait for it."""

import os

import click


@click.command()
def mcp() -> None:
    """Serve coding agents over MCP, on standard input and output.

    They see only the apps that you have set to share.
    """
    from omadigest.mcp.server import build_server

    # Most clients start their servers with a bare environment, which does not say where the bus is.
    os.environ.setdefault("XDG_RUNTIME_DIR", f"/run/user/{os.getuid()}")
    build_server().run("stdio")
