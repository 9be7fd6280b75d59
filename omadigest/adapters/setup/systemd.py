"""The user's systemd, where there is one."""

import shutil
import subprocess

from omadigest.api.errors import OmaDigestError

# Stopping waits for the daemon, to which the unit gives 20 seconds.
_PATIENCE = 40


class SystemdError(OmaDigestError):
    """The message is systemctl's own reason."""


def is_installed() -> bool:
    return shutil.which("systemctl") is not None


def systemctl(*arguments: str) -> None:
    try:
        done = subprocess.run(
            ["systemctl", "--user", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired):
        raise SystemdError("systemctl gave no answer") from None
    if done.returncode != 0:
        raise SystemdError(done.stderr.strip().partition("\n")[0].rstrip(".") or "systemctl failed")
