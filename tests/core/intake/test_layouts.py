from dataclasses import replace

import pytest

from omadigest.core.groups.grouping import Groups
from omadigest.core.records.vocabulary import Cue
from tests.support.reading import kdeconnect, popup, read, site

ACCOUNT = "sam@example.com received 1 new message"


@pytest.mark.parametrize(
    ("notification", "author", "place", "message"),
    [
        (popup("Slack", "[acme] from Mira", "note: hi"), "Mira", "", "note: hi"),
        (popup("Slack", "[acme] in #dev", "Mira Holt: see: this"), "Mira Holt", "#dev", "see: this"),
        (
            popup("Slack", "New message in #dev", "see https://a.example: ok"),
            "",
            "#dev",
            "see https://a.example: ok",
        ),
        (popup("discord", "\u2068wren\u2069 (\u2068#dev\u2069, Text Channels)", "hi"), "wren", "#dev", "hi"),
        (popup("Signal", "Berit in Choir", "hi"), "Berit", "Choir", "hi"),
        (popup("Telegram Desktop", "Flat 4", "<b>Lumi</b>\nhi"), "Lumi", "Flat 4", "hi"),
        (popup("Telegram Desktop", "Lumi (Flat 4)", "hi"), "Lumi", "Flat 4", "hi"),
        (popup("Telegram Desktop", "Lumi", "two\nlines"), "Lumi", "", "two\nlines"),
        (popup("Element", "Kim (she/her) (Ops)", "hi"), "Kim (she/her)", "Ops", "hi"),
        (popup("Element", "Kim (Ops (EU))", "hi"), "Kim", "Ops (EU)", "hi"),
        (popup("Mattermost", "Direct Message", "@sam2: hi"), "sam2", "", "hi"),
        (popup("Mattermost", "Reply in Town Square", "@olu: hi"), "olu", "Town Square", "hi"),
        (popup("Zulip", "3 messages from Juno (#infra > racks)", "hi"), "Juno", "#infra", "hi"),
        (popup("Zulip", "Juno (to you)", "hi"), "Juno", "", "hi"),
        (popup("ZapZap", "Parents", "Jules: hi"), "Jules", "Parents", "hi"),
        (kdeconnect("WhatsApp", "Parents: Jules: hi"), "Jules", "Parents", "hi"),
        (kdeconnect("Parents", "Jules: hi", x_kde_display_appname="WhatsApp"), "Jules", "Parents", "hi"),
        (popup("Firefox", "[acme] in #dev", "Mira: hi"), "Mira", "#dev", "hi"),
    ],
)
def test_chat(notification, author, place, message):
    item = read(notification)
    assert (item.author, item.place, item.heading, item.message) == (author, place, "", message)
    assert (Cue.DIRECT in item.cues) is (not place)
    assert item.conversation
    assert not item.topic


@pytest.mark.parametrize(
    ("notification", "author", "heading", "message"),
    [
        (
            popup("Thunderbird", ACCOUNT, "Photos from Rome from Pia\nfrom the roof"),
            "Pia",
            "Photos from Rome",
            "from the roof",
        ),
        (
            popup("Thunderbird", "Arbeit hat 1 neue Nachricht", "Bericht von Pia\nanbei"),
            "Pia",
            "Bericht",
            "anbei",
        ),
        (
            popup(
                "Evolution", "New email", "You have 1.\nFrom: Pia &lt;p@example.com&gt;\nSubject: Re: plan"
            ),
            "Pia",
            "Re: plan",
            "",
        ),
        (popup("Evolution", "New email", "You have 3 new messages."), "", "", "You have 3 new messages."),
        (
            popup("KMail", "Neue E-Mail", "Von: &lt;p@example.com&gt;\nBetreff: Plan\nIn: Inbox"),
            "p@example.com",
            "Plan",
            "",
        ),
        (popup("Geary", "Pia", "Plan\n(2 other new messages)"), "Pia", "Plan", ""),
        (site("mail.google.com", "Pia", "Plan\nsee attached"), "Pia", "Plan", "see attached"),
        (popup("Gitify", "acme/web", "Dark theme"), "", "Dark theme", ""),
        (popup("kitty", "Claude Code", "Finished"), "", "", "Finished"),
        (popup("Signal", "Signal", "New message"), "", "", "New message"),
        (popup("backup", "Backup done", "3 GB"), "", "Backup done", "3 GB"),
    ],
)
def test_boilerplate_is_left_out(notification, author, heading, message):
    item = read(notification)
    assert (item.author, item.heading, item.message) == (author, heading, message)
    assert not item.conversation


@pytest.mark.parametrize(
    "notification",
    [
        popup("Calendar Reminders", "Meeting", "Event starts in 15 minutes"),
        popup("", "Erinnerungen", "Meeting\n11:15", entry="org.gnome.Evolution-alarm-notify"),
        site("calendar.google.com", "Meeting", "13:30 – 14:00"),
        site("outlook.office.com", "Meeting", "in 45 minutes\nRoom 2"),
        kdeconnect("Google Calendar", "Meeting: In 2 hours"),
    ],
)
def test_a_reminder_is_about_its_event(notification):
    item = read(notification)
    assert Cue.REMINDER in item.cues
    assert item.heading == "Meeting"
    assert item.topic.endswith("/meeting")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (("Slack", "New message in #lunch"), ("Slack", "New message in #Lunch"), True),
        (("Slack", "[a] in #dev"), ("Slack", "[b] in #dev"), False),
        (("discord", "wren (#dev)"), ("vesktop", "moth (#dev)"), True),
        (("Signal", "Alex"), ("Telegram", "Alex"), False),
        (("Zulip", "Juno (#infra > racks)"), ("Zulip", "2 messages from Kim (#infra > racks)"), True),
        (("Zulip", "Juno (#infra > racks)"), ("Zulip", "Juno (#infra > patches)"), False),
    ],
)
def test_conversations(one, other, same):
    assert (read(popup(*one, "hi")).conversation == read(popup(*other, "hi")).conversation) is same


@pytest.mark.parametrize(
    "title",
    ["Error", "New message", "Build failed", "Done in 6m 12s", "kitty", "3 neue Nachrichten", "通知", " "],
)
def test_a_generic_title_is_no_topic(title):
    assert read(popup("kitty", title, "text")).topic == ""


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (popup("kitty", "make docs", "FAIL"), popup("kitty", "make docs", "PASS"), True),
        (popup("kitty", "make docs"), popup("foot", "make docs"), False),
        (popup("alerts", "[FIRING:2] DiskFull"), popup("alerts", "[RESOLVED] DiskFull"), True),
        (
            popup("Geary", "Pia", "Plan for the offsite"),
            popup("Geary", "Bo", "Re: Plan for the offsite"),
            True,
        ),
        (popup("Geary", "Pia", "Invoice"), popup("Geary", "Bo", "Invoice"), False),
        (popup("Geary", "Pia", "Invoice"), popup("Geary", "Bo", "AW: Re[2]: Invoice"), True),
        (
            popup("Geary", "Shoe shop", "Your parcel left the depot"),
            popup("Geary", "Book shop", "Your parcel left the depot"),
            False,
        ),
        (
            popup("Geary", "Pia", "[dev] Drop the old parser"),
            popup("Geary", "Bo", "[dev] Re: Drop the old parser"),
            True,
        ),
        (
            popup("Geary", "Pia", "Invitation: Pricing @ Mon 2pm"),
            popup("Geary", "Pia", "Updated invitation: Pricing @ Mon 3pm"),
            True,
        ),
        (popup("Kuma", "[shop.example.com] [🔴 Down]"), popup("Kuma", "[shop.example.com] [✅ Up]"), True),
        (popup("Geary", "Pia", "Lake photos"), popup("Geary", "Pia", "Your ladder"), False),
        (popup("Gitify", "acme/web", "Bump icons"), popup("Gitify", "acme/api", "Bump icons"), False),
    ],
)
def test_topics(one, other, same):
    groups = Groups()
    first, second = read(one), replace(read(other), id="n2")
    assert first.topic
    assert (groups.place(first).group == groups.place(second).group) is same


@pytest.mark.parametrize(
    "title", ["Compilation finished", "Jo mentioned you", "Lou edited a page", "ダウンロードが完了しました"]
)
def test_a_stock_phrase_of_an_unknown_app_is_no_topic(title):
    assert read(popup("Widget", title, "text")).topic == ""


@pytest.mark.parametrize(
    ("author", "automated"),
    [("Deploybot", True), ("renovate[bot]", True), ("GitHub", True), ("Jira", True), ("Mira Holt", False)],
)
def test_bots(author, automated):
    item = read(popup("Slack", "[acme] in #dev", f"{author}: hello"))
    assert (Cue.AUTOMATED in item.cues) is automated


def test_the_site_line_is_neither_text_nor_link():
    item = read(site("mail.google.com", "Pia", "Plan\nsee https://example.com/plan."))
    assert item.body == "Plan\nsee https://example.com/plan."
    assert (item.link, item.entities) == ("https://example.com/plan", ("url:https://example.com/plan",))


def test_a_preview_cut_without_a_mark_invents_no_ticket():
    preview = "Had a quick look at PAY-3 and at PAY-3187"[:40]
    assert read(popup("Thunderbird", ACCOUNT, f"Tickets from Pia\n{preview}")).entities == ("task:PAY-3",)
