"""`omadigest mcp`. The SDK is slow to import, so the help does not wait for it."""

import click


@click.command()
def mcp() -> None:
    """Serve coding agents over MCP, on standard input and output.

    They see only the apps that you have set to share.
    """
    from omadigest.mcp.server import build_server

    build_server().run("stdio")
