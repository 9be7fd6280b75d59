import asyncio
import os
import signal
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from keyring.errors import KeyringLocked, PasswordDeleteError

from omadigest.adapters.child import run_child
from omadigest.adapters.keyring import KeyringError, delete_secret, get_secret, set_secret
from omadigest.adapters.keyring_child import answer
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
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


@pytest.mark.parametrize("backend", ["keyring.backends.null.Keyring", "absent.Keyring"])
async def test_another_backend_never_takes_the_system_keyrings_place(gnome_keyring, monkeypatch, backend):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", backend)
    await set_secret("github", "secret")
    monkeypatch.delenv("PYTHON_KEYRING_BACKEND")
    assert await get_secret("github") == "secret"


def test_a_configured_backend_does_not_pass_for_a_missing_keyring(bus):
    file = Path(os.environ["XDG_CONFIG_HOME"], "python_keyring", "keyringrc.cfg")
    file.parent.mkdir(parents=True)
    file.write_text("[backend]\ndefault-keyring=keyring.backends.null.Keyring")
    with pytest.raises(KeyringError, match="No system keyring"):
        asyncio.run(set_secret("github", "secret"))


@pytest.mark.parametrize(("read", "trouble"), [(["secret"], "unchanged"), (KeyringLocked, "locked")])
def test_a_cancelled_prompt_does_not_pass_for_a_deletion(read, trouble):
    wallet = Mock(**{"delete_password.side_effect": PasswordDeleteError, "get_password.side_effect": read})
    assert answer(wallet, "delete", "github") == {"trouble": trouble}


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
