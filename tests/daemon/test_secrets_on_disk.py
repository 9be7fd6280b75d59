"""The real daemon beside real dunst. Every secret here is invented."""

from tests.support.bus import wait_for
from tests.support.daemon import omadigest_json, state_bytes
from tests.support.servers import notify_send

SAID = {
    '{"password": "plumtree"}': '{"password": "••••"}',
    "card 5555 5555 5555 4444, 12/29, 123": "card ••••, ••••, ••••",
    "کد ورود شما: ۴۸۲۹۱۳": "کد ورود شما: ••••",
    "can you check 482139?": "can you check 482139?",
    "here is the password:": "here is the password:",
    "plumorchard": "••••",
    "see you at lunch": "see you at lunch",
}


def test_what_a_colleague_sends_is_stored_without_its_secrets(dunst, daemon):
    for text in SAID:
        notify_send(daemon.bus, "Slack", "[acme] from Ana", text)
    daemon.wait_for_received(len(SAID))

    assert {item["body"] for item in omadigest_json("items")["items"]} == set(SAID.values())
    # A burst is committed a moment after it was received.
    wait_for(lambda: b"see you at lunch" in state_bytes())
    stored = state_bytes()
    assert not [secret for secret in ("plum", "5555 4444", "۴۸۲۹۱۳") if secret.encode() in stored]
