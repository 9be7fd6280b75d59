import os
import signal
import sys

import pytest

from omadigest.adapters.child import run_child
from omadigest.adapters.keyring import KeyringError, delete_secret, get_secret, set_secret
from omadigest.core import limits
from omadigest.core.errors import OmaDigestError
from tests.support.bus import eventually


async def test_a_secret_is_kept_encrypted_until_it_is_deleted(gnome_keyring, home):
    await set_secret("github", "pässword with\ntwo lines")
    assert await get_secret("github") == "pässword with\ntwo lines"
    files = [path for path in home.rglob("*") if path.is_file()]
    assert any(path.name == "login.keyring" for path in files)
    assert not any(b"two lines" in path.read_bytes() for path in files)

    await delete_secret("github")
    await delete_secret("github")
    assert await get_secret("github") is None


async def test_a_locked_keyring_says_so(gnome_keyring):
    gnome_keyring.lock()
    with pytest.raises(KeyringError, match="locked"):
        await get_secret("github")


async def test_a_missing_keyring_says_so(bus):
    with pytest.raises(KeyringError, match="No system keyring"):
        await set_secret("github", "secret")


async def test_a_keyring_that_hangs_is_given_up_on(gnome_keyring, monkeypatch):
    monkeypatch.setattr(limits, "KEYRING_WAIT", 0.5)
    gnome_keyring.process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(KeyringError, match="does not answer"):
            await get_secret("github")
    finally:
        gnome_keyring.process.send_signal(signal.SIGCONT)


async def test_a_child_that_writes_without_end_is_stopped(tmp_path):
    script = "import os, sys\nopen(sys.argv[1], 'w').write(str(os.getpid()))\nwhile True: print('y' * 999)"
    with pytest.raises(OmaDigestError, match="more than 64 KiB"):
        await run_child([sys.executable, "-c", script, tmp_path / "pid"], within=30, most=64 * limits.KIB)

    def is_gone():
        try:
            os.kill(int((tmp_path / "pid").read_text()), 0)
        except ProcessLookupError:
            return True

    await eventually(is_gone)
