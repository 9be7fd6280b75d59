"""Which mode applies to a notification, under the user's settings and today's profiles."""

from dataclasses import replace

import pytest

from omadigest.adapters.config import packaged
from omadigest.adapters.config.files import ConfigFiles
from omadigest.core.inbox.reader import Reader
from omadigest.core.records.vocabulary import AppKind
from tests.support.reading import gsconnect, kdeconnect, popup, reader, site

PAID = ("Revolut", "Paid: 40 EUR to the clinic")


@pytest.mark.parametrize(
    ("lines", "notification", "mode"),
    [
        ("", popup("Firefox", "WhatsApp", "Ana: hi"), "count"),
        ("", popup("", entry="io.gitlab.librewolf-community"), "count"),
        ("", popup("Mullvad Browser"), "count"),
        ("", popup("Chromium", body="no site line"), "count"),
        ("", popup("Electron", entry="electron34"), "count"),
        ("", popup("zen-twilight"), "count"),
        ("", popup("Hamsket"), "count"),
        ("", site("element.example.org"), "count"),
        ("", popup("Fractal"), "count"),
        ("", popup("nheko"), "count"),
        ("", popup("Snikket", actions=(("1", "Reply"),)), "count"),
        ("", site("talk.example.org", actions=(("inline-reply", "Reply"),)), "count"),
        ("", popup("KDE Connect", "Ana", "hi", x_kde_display_appname="Snikket"), "count"),
        ("", kdeconnect("Snikket", "Missed call from Ana"), "count"),
        ("", popup("KDE Connect", "Ana", "hi"), "count"),
        ("", popup("KDE Connect", "com.skype.raider", "Ana: hi"), "count"),
        ("", popup("KDE Connect", "com.okta.android.auth", "Acme: new request"), "ignore"),
        ("", gsconnect("Acme", "new request", package="com.authy.authy"), "ignore"),
        ("", popup("Postbox", category="email.arrived", actions=(("r", "Reply"),)), "local"),
        ("", popup("", "Backup failed"), "local"),
        ("", site("news.example.org"), "local"),
        ('"example.com" = "ignore"', site("www.example.com"), "ignore"),
        ('"*.example.com" = "count"', site("a.b.example.com"), "count"),
        ('"example.com" = "ignore"', site("notexample.com"), "local"),
        ('"example.com" = "ignore"', site("example.com.example.org"), "local"),
        ('"news.example.com" = "ignore"', site("example.com"), "local"),
        ('"example.com" = "count"\n"news.example.com" = "share"', site("news.example.com"), "count"),
        ('"google.com" = "ignore"', site("mail.google.com"), "ignore"),
        ('"google.com" = "share"', site("messages.google.com"), "count"),
        ('chat = "share"', site("example.chat"), "local"),
        ('chrome = "share"', site("news.example.org"), "share"),
        ('chrome = "share"', site("web.whatsapp.com"), "count"),
        ('chrome = "share"', popup("Google Chrome", "Ana", "hi"), "local"),
        ('firefox = "share"', popup("Firefox", "WhatsApp", "Ana: hi"), "local"),
        ('firefox = "share"', popup("Firefox", "Build", "failed"), "share"),
        ('kdeconnect = "share"', kdeconnect("Snikket", "Ana: hi"), "count"),
        ('revolut = "ignore"', popup("KDE Connect", *PAID), "ignore"),
        ('revolut = "ignore"', popup("KDE Connect", "Revolut", "Paid"), "ignore"),
        ('revolut = "local"', gsconnect(*PAID), "local"),
        ('"AT&T" = "ignore"', popup("KDE Connect", x_kde_display_appname="AT&amp;T"), "ignore"),
        ('discover = "ignore"', kdeconnect("Discover", "Paid: 40"), "ignore"),
        ('"slack, discord" = "ignore"', popup("Slack"), "ignore"),
        ('"slack; jotter" = "ignore"', popup("Jotter"), "ignore"),
        ('"Acme, Inc" = "ignore"', popup("Acme, Inc"), "ignore"),
    ],
)
def test_the_mode(tmp_path, lines, notification, mode):
    (tmp_path / "privacy.toml").write_text(f"[apps]\n{lines}\n")
    config = ConfigFiles(tmp_path, None).load()
    assert not config.privacy.unreadable
    assert config.privacy.mode(Reader(config).identify(notification)) == mode


def test_a_relays_title_is_kept_as_an_apps_name_only_if_it_can_be_one():
    titles = [
        popup("KDE Connect", *PAID),
        popup("KDE Connect", "Ana", "hi"),
        popup("KDE Connect", "Code is 4821", "a: b"),
    ]
    assert [reader().identify(each).app for each in titles] == ["revolut", "messages", "messages"]


def test_each_private_app_on_android_is_known_by_a_package():
    not_on_android = {"ferdium", "keeweb", "keyring"}
    private = [each for each in packaged.profiles() if each.kind in (AppKind.MESSENGER, AppKind.SECURITY)]
    assert {each.id for each in private if not each.desktop_entries} == not_on_android
    for profile in private:
        for package in profile.desktop_entries:
            assert reader().identify(popup("KDE Connect", package, "Ana: hi")).app == profile.id


@pytest.mark.parametrize(
    ("notification", "claim", "from_first_release"),
    [
        (site("chat.example.com"), 'sites = ["chat.example.com"]', False),
        (site("eu.chat.example.com"), 'sites = ["example.com"]', True),
        (site("acme.slack.com"), 'sites = ["acme.slack.com"]', False),
        (popup("Jotter Pro"), 'aliases = ["jotter pro"]', True),
        (popup("Notes", entry="com.example.Jot"), 'desktop_entries = ["com.example.Jot"]', False),
        (kdeconnect("Jotter", "a: b"), 'aliases = ["Jotter"]', True),
    ],
)
def test_a_stored_origin_is_read_by_todays_profiles(tmp_path, notification, claim, from_first_release):
    origin = reader().identify(notification)
    (tmp_path / "apps.toml").write_text(f"[apps.acme]\n{claim}\n")
    (tmp_path / "privacy.toml").write_text('[apps]\nacme = "ignore"\n')
    policy = ConfigFiles(tmp_path, None).load().privacy
    assert policy.mode(replace(origin, site="", entry="") if from_first_release else origin) == "ignore"
