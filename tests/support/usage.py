"""What a running process has used, as the kernel counts it."""

import re
from pathlib import Path


def _threads(pid: int, name: str) -> list[str]:
    return [path.read_text() for path in Path(f"/proc/{pid}/task").glob(f"*/{name}")]


def cpu_seconds(pid: int) -> float:
    return sum(int(text.split()[0]) for text in _threads(pid, "schedstat")) / 1e9


def wake_ups(pid: int) -> int:
    """How often its threads were given a CPU."""
    return sum(int(text.split()[2]) for text in _threads(pid, "schedstat"))


def megabytes(pid: int, *, peak: bool = False) -> float:
    """Resident memory."""
    fields = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text()))
    return int(fields["VmHWM" if peak else "VmRSS"]) * 1024 / 1e6
