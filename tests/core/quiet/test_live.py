"""What passes through a quiet mode, and what only looks as if it should."""

import pytest

from benchmarks.accuracy import LABELLED, score_file
from omadigest.core import limits
from omadigest.core.effects import PassThrough
from omadigest.core.records.vocabulary import Mode
from tests.support.reading import kdeconnect, popup, read, site
from tests.support.world import World

LIVE = {
    "calls": popup("Dino", "ana@example.org", "Сейчас", sound_name="phone-incoming-call"),
    "codes": popup("bank", "Sign in", "Your code is 482913"),
    "prompts": popup("notify-send", "gpg", "Please tap your Nitrokey"),
    "levels": popup("notify-send", "Volume 40%", urgency=2),
    "agents": popup("kitty", "Claude Code", "Claude needs your permission to use Edit"),
    "feedback": popup("Hyprshot", "Screenshot saved"),
    "alarms": popup("Clocks", "Alarm", "Wake up", category="alarm.ringing"),
    "power": popup("Power", "Low Battery", "9% battery remaining"),
    "critical": popup("KeePassXC", "Could not save the database", urgency=2),
}


def passed(*notifications, **quiet):
    world = World(Mode.FOCUS, quiet=quiet)
    for notification in notifications:
        world.receive(notification)
    assert not world.alerts
    return [copy.live for copy in world.sent(PassThrough)]


@pytest.mark.parametrize(
    ("notification", "kind"),
    [
        (popup("notify-send", "ssh key", "The agent is waiting for a YubiKey touch"), "prompts"),
        (popup("notify-send", "sudo", "Place your finger on the fingerprint reader"), "prompts"),
        (kdeconnect("Okta Verify", "Did you just try to sign in?: Tap to review"), "prompts"),
        (popup("obex", "Faili", actions=(("accept", "Kubali"), ("reject", "Kataa"))), "prompts"),
        (popup("Dino", "ana@example.org", "Chiamata in arrivo"), "calls"),
        (popup("phone", "Call from Ana", category="call"), "calls"),
        (popup("Saa", "Amka", category="alarm.ringing"), "alarms"),
        (popup("Saa", "Chai", x_kde_eventId="timerFinished"), "alarms"),
        (popup("signal-monitor", "Uplink down", urgency=2), "critical"),
        (popup("Telegram Desktop", "Олег", "звонит вам…"), "calls"),
        (popup("sipper", "Incoming call from sip:12@pbx.example"), "calls"),
        (popup("Rocket.Chat", "Video call", "Ana Ruiz is calling"), "calls"),
        (popup("notify-send", "Alarm at 06:10"), "alarms"),
        (popup("notify-send", "⏰ Uunia", "Leipä"), "alarms"),
        (popup("eyes", "Eyes", "Time for a micro-break"), "alarms"),
        (popup("drop", "Drop", "report.pdf", actions=(("accept", "Ano"), ("reject", "Ne"))), "prompts"),
        (popup("1Password", "1Password", "Allow Terminal to sign with this key?"), "prompts"),
        (kdeconnect("Banken", "Bekräfta din inloggning"), "prompts"),
        (popup("notify-send", "Battery", "11%"), "power"),
        (popup("notify-send", "Window swallowing", "Disabled"), "feedback"),
        (popup("switchLayout", "Suomi"), "feedback"),
        (popup("notify-send", "Keyboard", "Dvorak"), "feedback"),
        (site("app.aircall.io", "Inbound call", "Support FR"), "calls"),
        (site("cloud.club.example", "Anna wants to talk with you", ""), "calls"),
        (site("pbx.lan", "Incoming call", "Front desk"), "calls"),
        (kdeconnect("Messages", "55501: Online purchase password: 551902. Amount: 1200 GEL"), "codes"),
        (kdeconnect("Messages", "Bank: Your code to pay £18 is 4821"), "codes"),
        (kdeconnect("Messages", "Bank: Bevestig je betaling met 7741"), "codes"),
        (kdeconnect("Messages", "Avito: 70412 - your code for Avito"), "codes"),
        (kdeconnect("Messages", "Steam: Your Steam Guard code is 7KQ2M"), "codes"),
        (site("mail.google.com", "Acme", "Just pop 482913 into the app and you're in"), "codes"),
    ],
)
def test_what_is_live_passes_through(notification, kind):
    assert passed(notification) == [kind]


@pytest.mark.parametrize(
    "notification",
    [
        site("shop.example", "Opportunity is calling", "50% off today only"),
        site("shop.example", "Opportunity is calling", "See what is new"),
        popup("Signal", "Ana", "the rent is 1450 now and I cannot pay"),
        popup("Signal", "Ana", "the landlord is calling"),
        popup("Signal", "Ana", "nature is calling"),
        popup("Signal", "Ana", "just tap your security key, then touch the reader"),
        popup("phone", "Missed call", "Ana", category="call"),
        popup("phone", "Call from Ana", category="call.unanswered"),
        popup("phone", "Call from Ana", category="call.ongoing"),
        popup("phone", "Call from Ana", category="call.ended"),
        popup("teams-for-linux", "Ana Ruiz", "Missed call from Ana Ruiz"),
        popup("notify-send", "3 updates available", "Click to install", urgency=2),
        popup("Thunderbird", "Phone Co", "Neue Voicemail: Anruf von 030 123456"),
        popup("notify-send", "⏰ Reminder set", "bread"),
        popup("Zegar", "Budzik", "Zadzwoni za 6 godzin"),
        popup("notify-send", "Battery", "48%"),
        popup("weather", "Cloudy, with some rain later on"),
        popup("", "Ana", "hello", entry="org.telegram.desktop", urgency=2),
        site("web.whatsapp.com", "Ana", "hello", urgency=2),
        site("singles.example", "Incoming call", "Anna"),
        site("facebook.com.singles.example", "Anna is calling you", ""),
        popup("notify-send", "Night light on", "Until sunrise"),
        kdeconnect("Messages", "Pizza: Two large pizzas for £18 tonight with code WEDS20"),
        kdeconnect("Messages", "55501: Free delivery this weekend, use code FREESHIP"),
        kdeconnect("Messages", "55501: Your parcel is in the locker. Pickup code 482913"),
        popup("Slack", "Ana", "the door code is 4821"),
        popup("Slack", "Ana", "review is up, 20880. it touches your checkpoint code"),
        site("mail.google.com", "Docs", "Completed: Hedging confirmation 2291"),
    ],
)
def test_a_look_alike_stays_held(notification):
    assert passed(notification) == []


@pytest.mark.parametrize(
    ("host", "kinds"),
    [("singles.example", []), ("www.facebook.com", ["calls"]), ("app.slack.com", ["calls"])],
)
def test_a_page_rings_only_at_a_site_that_carries_calls(host, kinds):
    buttons = (("0", "Accept"), ("1", "Decline"))
    assert passed(site(host, "Anna is calling you", "", actions=buttons, urgency=2)) == kinds


@pytest.mark.parametrize(
    "notification",
    [
        site("app.slack.com", "New message from Ana", "hello", urgency=2),
        site("web.whatsapp.com", "Ana", "hello", urgency=2),
        popup("", "Ana", "hello", entry="org.telegram.desktop", urgency=2),
        popup("", "Ana", "hello", entry="org.example.Natter", actions=(("reply", "Reply"),), urgency=2),
    ],
)
def test_a_kept_apps_message_that_its_carrier_made_critical_raises_no_alert(notification):
    world = World(Mode.FOCUS)
    world.set_privacy(read(notification).app, "local")
    assert world.receive(notification).message == "hello"
    assert (world.alerts, world.sent(PassThrough)) == ([], [])


@pytest.mark.parametrize("path", sorted(LABELLED.glob("live*")), ids=lambda path: path.stem)
def test_the_labelled_popups_keep_their_scores(path):
    score = score_file(path)
    assert min(score.figures["live_shown"], score.figures["look_alikes_held"]) >= 0.95, score.misses


def test_a_critical_popup_of_an_ignored_or_counted_app_leaves_no_text():
    world = World(Mode.FOCUS)
    world.receive(LIVE["critical"])
    world.notify("signal-monitor", "Uplink down", urgency=2)
    assert len(world.sent(PassThrough)) == 2
    assert not any(word in world.everything_stored() for word in ("database", "Uplink"))


def test_every_kind_can_be_switched_off():
    assert passed(*LIVE.values()) == list(LIVE)
    switches = {"pass_alarms": False, "pass_power": False, "pass_critical": False}
    assert passed(*LIVE.values(), pass_through=[], **switches) == []


def test_a_list_from_before_alarms_passed_does_not_hold_them():
    assert passed(*LIVE.values(), pass_through=["calls"]) == ["calls", "alarms", "power", "critical"]


def test_a_dying_battery_shows_once_even_when_alerts_are_used_up():
    world = World(Mode.FOCUS)
    world.notify("batsignal", "Battery is critically low", "Battery level: 4%", urgency=2)
    assert (len(world.alerts), world.sent(PassThrough)) == (1, [])
    for number in range(limits.ALERTS):
        world.notify(f"job-{number}", "Backup failed", urgency=2)
    world.notify("Power", "Battery Almost Empty", urgency=2)
    assert [copy.live for copy in world.sent(PassThrough)] == ["power"]


@pytest.mark.parametrize(
    "subject",
    [
        "In 5 minutes you can learn our new CRM",
        "9:35 AM flights from $49",
        "Today at 9:35 we launch",
        "Starts in 5 cities",
    ],
)
def test_a_mail_whose_subject_begins_with_a_time_is_no_reminder(subject):
    world = World(Mode.FOCUS)
    world.receive(site("outlook.office.com", "Pat Lee", subject))
    assert not world.alerts
    world.dm("Ana", "incident meeting in 5 minutes, please join")
    assert len(world.alerts) == 1


@pytest.mark.parametrize("line", ["In 5 minutes", "in 5 min\nRoom 2", "9:35 AM - 10:00 AM\nRoom 2"])
def test_a_line_that_is_wholly_a_time_is_a_reminder(line):
    world = World(Mode.FOCUS)
    world.receive(site("outlook.office.com", "Design review", line))
    assert len(world.alerts) == 1
