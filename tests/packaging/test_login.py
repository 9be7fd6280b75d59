"""Starting at login, as the panel switches it."""

import pytest

from omadigest.adapters.bus.names import UNIT
from omadigest.adapters.setup import layout, login
from omadigest.api.errors import OmaDigestError


def test_switching_off_stops_nothing_and_keeps_the_menu_entry(systemctl):
    assert not login.is_on()
    login.switch_on()
    layout.unit_link().parent.mkdir()
    layout.unit_link().symlink_to(layout.unit().path)
    assert login.is_on()

    login.switch_off()
    assert not login.is_on()
    assert systemctl.calls[-1] == f"--user disable {UNIT}"
    assert layout.shared_files()[0].path.exists()


@pytest.mark.parametrize(
    ("text", "switch", "said"),
    [
        ("Exec=mine\n", login.switch_off, "left to you"),
        ("Hidden=true\n", login.switch_on, "You have switched"),
    ],
)
def test_an_entry_of_the_users_own_is_left_and_named(text, switch, said):
    path = layout.autostart().path
    path.parent.mkdir(parents=True)
    path.write_text(text)
    with pytest.raises(OmaDigestError, match=said):
        switch()
    assert path.read_text() == text
