"""Asking a desktop through its own command-line tool."""

from omadigest.adapters.bus.connection import CALL_SECONDS
from omadigest.adapters.child import run_child
from omadigest.api.errors import OmaDigestError


async def ask(*command: str) -> str:
    try:
        status, output = await run_child(command, within=CALL_SECONDS)
    except TimeoutError:
        raise OmaDigestError(f"{command[0]} does not answer.") from None
    except OSError as error:
        raise OmaDigestError(f"{command[0]} cannot be run: {error.strerror}.") from None
    if status != 0:
        raise OmaDigestError(f"`{' '.join(command)}` failed with status {status}.")
    return output.decode(errors="replace").strip()


async def ask_switch(*command: str) -> bool:
    """Some tools report an error as ordinary output, so only a plain yes or no is believed."""
    answer = await ask(*command)
    if answer not in ("true", "on", "false", "off"):
        raise OmaDigestError(f"`{' '.join(command)}` gave an answer that OmaDigest does not know.")
    return answer in ("true", "on")
