"""Starts the panel. Qt is imported late, so that handing over to a running panel is quick."""

from typing import TYPE_CHECKING

from omadigest.adapters.bus.client import Client
from omadigest.api.errors import OmaDigestError
from omadigest.panel import instance
from omadigest.panel.worker import Worker

if TYPE_CHECKING:
    from omadigest.panel.link import OpenClient


def run(
    open_client: "OpenClient | None" = None,
    *,
    show: bool = True,
    toggle: bool = False,
    target: str | None = None,
) -> int:
    """Run the tray and the window until the user quits.

    With `open_client` the panel stands alone: it needs no bus, and closing its window quits.
    """
    wanted = show or toggle or bool(target) or open_client is not None
    mailbox = instance.Mailbox()
    worker = Worker()
    try:
        connection = None if open_client else worker.submit(instance.claim(mailbox.post)).result()
        if not open_client and not connection:
            if wanted:
                worker.submit(instance.hand_over(toggle=toggle, target=target)).result()
            return 0
        if wanted:
            mailbox.post(False, target or "")
        try:
            from omadigest.panel.application import execute
        except ImportError as error:
            raise OmaDigestError(f"Qt cannot be loaded: {error}. See `omadigest doctor`.") from None
        return execute(worker, open_client or Client.open, connection, mailbox)
    finally:
        worker.stop()
