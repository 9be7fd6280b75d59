import pytest

from omadigest.core.quiet.live import live_kind
from omadigest.core.records.vocabulary import Live
from tests.support.reading import gsconnect, kdeconnect, popup, read, reader, site
from tests.support.world import packaged_config


@pytest.mark.parametrize(
    "notification",
    [
        popup("Spotify", "Build Failed", "UNIT-42 - Salt"),
        popup("player", "Low Tide", "Orrery Kids", category="x-gnome.music"),
        popup("notify-send", "Now playing", "Low Tide"),
        popup("notify-send", "Volume 40%", urgency=2),
        popup("notify-send", "Helligkeit: 100 %"),
        popup("dunstify", "🔊", x_dunst_stack_tag="volume", value=100),
        popup("notify-send", "Layout: DE", urgency=0, transient=True),
        popup("copier", "Holiday photos", value=45),
        popup("fetcher", "Downloading debian.iso", "45% of 4 GB"),
    ],
)
def test_noise_means_nothing(notification):
    item = read(notification)
    assert (item.noise, item.intent, item.entities, item.topic) == (True, None, (), "")


@pytest.mark.parametrize(
    "notification",
    [
        popup("notify-send", "Copy finished", value=100, x_dunst_stack_tag="copy"),
        popup("notify-send", "Battery low", value=9),
        popup("notify-send", "Volume data is 95% full"),
        popup("fetcher", "Downloading failed at 45%"),
        popup("NetworkManager Applet", "Disconnected", "Home", transient=True),
        popup("Slack", "[acme] from Mira", "Volume 40%"),
        popup("Firefox", "Mira", "uploading it now, 40% there"),
    ],
)
def test_news_that_resembles_noise(notification):
    assert not read(notification).noise


@pytest.mark.parametrize(
    ("notification", "kind"),
    [
        (popup("Signal", "Teo", "Incoming video call"), Live.CALL),
        (popup("teams-for-linux", "Runa is calling you"), Live.CALL),
        (popup("Slack", "Huddle", "Mira invited you to a huddle"), Live.CALL),
        (popup("phone", "Teo", category="call.incoming"), Live.CALL),
        (popup("phone", "Teo", actions=(("a", "Answer"), ("d", "Decline"))), Live.CALL),
        (gsconnect("Teo", "Eingehender Anruf"), Live.CALL),
        (kdeconnect("Messages", "55501: Use 482913 to sign in"), Live.CODE),
        (site("mail.google.com", "Acme", "Sign in\nhttps://acme.example/m/9fK2mQ81xZ"), Live.CODE),
        (kdeconnect("Authenticator", "Approve sign-in?"), Live.PROMPT),
        (popup("Bitwarden", "Login request", "Confirm the attempt"), Live.PROMPT),
        (popup("blueman", "Bluetooth", "Pairing request for Buds"), Live.PROMPT),
        (popup("Xfce volume control", "Volume 79%", value=79), Live.LEVEL),
        (popup("kitty", "Claude Code", "Claude needs your permission to use Edit"), Live.AGENT),
        (popup("Ghostty", "Ghostty", "Approval requested: make"), Live.AGENT),
        (popup("Signal", "Teo", "Missed voice call"), None),
        (popup("Slack", "[acme] from Mira", "the worker is calling the old API"), None),
        (popup("Slack", "[acme] from Mira", "the login request times out"), None),
        (popup("Slack", "[acme] from Mira", "the password is tulip77"), None),
        (popup("Geary", "Mira", "https://zoom.example/j/1?pwd=aB3dE9fG Passcode: 482913"), None),
        (popup("Spotify", "Incoming Call", "Mute - Volume 2"), None),
        (popup("KeePassXC", "KeePassXC", "Clipboard cleared"), None),
        (popup("kitty", "Claude Code", "Finished the refactoring"), None),
    ],
)
def test_live_interactions(notification, kind):
    using = reader()
    assert (
        live_kind(notification, *using.glance(notification, using.identify(notification)), packaged_config())
        is kind
    )
