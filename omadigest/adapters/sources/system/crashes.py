"""The user's crashed programs, from `coredumpctl`."""

import os
import signal
from pathlib import PurePath

from pydantic import BaseModel, TypeAdapter, ValidationError

from omadigest.adapters.child import run_child
from omadigest.adapters.sources.feed import Feed, FeedReading, UnavailableError
from omadigest.adapters.sources.system.condition import condition
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.records.base import Instant
from omadigest.core.records.finding import Finding

_SIGNALS = {int(each): each.name for each in signal.Signals}


class _Crash(BaseModel):
    time: int
    """In microseconds."""
    sig: int | None = None
    exe: str | None = None


_LIST = TypeAdapter(list[_Crash])


class Crashes(Feed):
    async def read(self, now: Instant) -> FeedReading:
        command = [
            "coredumpctl",
            "list",
            "--json=short",
            "--no-pager",
            "--reverse",
            f"-n{limits.SOURCE_REPORTS}",
        ]
        command += [f"--since=@{int(now - limits.DAY)}", f"COREDUMP_UID={os.getuid()}"]
        try:
            # With nothing to list it fails, and prints nothing.
            output = (await run_child(command, within=limits.HTTP_WAIT)).output
            crashes = _LIST.validate_json(output.strip() or b"[]")
        except FileNotFoundError:
            raise UnavailableError("coredumpctl is not installed.") from None
        except ValidationError:
            raise OmaDigestError("coredumpctl printed something other than a list of crashes.") from None
        latest = {crash.exe: crash for crash in sorted(crashes, key=lambda crash: crash.time)}
        findings = [_finding(crash) for crash in latest.values()]
        return FeedReading(findings=findings, whole=False, again_in=limits.SYSTEM_POLL)


def _finding(crash: _Crash) -> Finding:
    program, at = crash.exe or "A program", crash.time / 1e6
    body = ", ".join(filter(None, (_SIGNALS.get(crash.sig or 0), crash.exe)))
    return condition(
        f"crash {program}", at, f"{PurePath(program).name} crashed", body, category="failure", at=at
    )
