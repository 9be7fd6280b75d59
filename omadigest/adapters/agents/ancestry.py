"""The processes above one, among which is its terminal."""

from pathlib import Path

from omadigest.core import limits


def lineage(pid: int) -> list[int]:
    """The process and its ancestors, nearest first."""
    found: list[int] = []
    while pid > 1 and len(found) < limits.AGENT_PROCESSES:
        try:
            status = Path(f"/proc/{pid}/stat").read_bytes()
        except OSError:
            break
        found.append(pid)
        # Its name comes first, in brackets, and may hold anything.
        pid = int(status.rpartition(b")")[2].split()[1])
    return found
