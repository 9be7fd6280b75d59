"""The config folder, as people edit it by hand."""

import stat
from dataclasses import replace
from datetime import datetime

import pytest

from omadigest.adapters.config.files import ConfigFiles
from omadigest.api.errors import BadInputError, OmaDigestError
from omadigest.core import limits
from omadigest.core.records.vocabulary import Privacy

RULE = '[[rule]]\naction = "ignore"\napps = ["spotify"]\n'
TEMPLATE = 'name = "Mine"\n[[sections]]\ntitle = "All"\n'


class Folder:
    def __init__(self, root):
        self.path, self.copies = root / "config", root / "last-good"
        self.restart()

    def restart(self):
        self.files = ConfigFiles(self.path, self.copies)

    def write(self, name, text):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def mode(self, app):
        config = self.files.load()
        return config.privacy.mode(config.profiles.origin(app))

    def problem(self):
        self.files.load()
        (problem,) = self.files.problems
        return problem


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def test_no_files_give_the_defaults_and_write_nothing(folder, monkeypatch):
    monkeypatch.setenv("LOGNAME", "sam")
    config = folder.files.load()
    assert {each.id for each in config.templates} == {
        "general",
        "back-from-focus",
        "event-prep",
        "review-queue",
    }
    assert (list(config.names), config.rules, folder.files.problems) == (["sam"], (), [])
    assert folder.files.load() == config
    assert not folder.path.exists()


@pytest.mark.parametrize("zone", ["Europe/Berlin", ":Europe/Berlin", "CET-1CEST,M3.5.0,M10.5.0/3"])
def test_the_zone_comes_from_tz_with_its_summer_time(folder, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    zone = folder.files.load().zone
    assert [datetime(2026, month, 1, tzinfo=zone).strftime("%z") for month in (1, 7)] == ["+0100", "+0200"]


def test_a_mark_crlf_letter_case_and_missing_brackets_all_work(folder):
    folder.write(
        "privacy.toml", '\ufeff[apps]\r\n"Microsoft Teams" = "Count"\r\nnews.example.com = "IGNORE"\r\n'
    )
    folder.write(
        "rules.toml", '[[rule]]\naction = "Hold"\napps = "SLACK"\nintents = "Review"\nentities = "Acme/API"'
    )
    (rule,) = folder.files.load().rules
    assert (rule.match.apps, rule.match.intents, rule.match.entities) == (
        ("slack",),
        ("review",),
        ("gh:acme/api",),
    )
    assert (folder.mode("teams"), folder.mode("news.example.com")) == (Privacy.COUNT, Privacy.IGNORE)
    assert folder.files.problems == []


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        (
            "settings.toml",
            '# mine\nschedual = ["09:00"]',
            'line 2: unknown key "schedual"; did you mean "schedule"?',
        ),
        (
            "settings.toml",
            "[quiet]\n\nclear_distractions = 3",
            'line 3: "clear_distractions" must be true or false',
        ),
        ("settings.toml", '[quiet]\nnames = ["sam"]', 'line 2: the key "names" belongs in another table'),
        (
            "settings.toml",
            'names = []\nschedule = [\n"09:00",\n"25:00",\n]',
            'line 2: schedule: "25:00" is not a',
        ),
        ("settings.toml", "names = [“sam”]", "line 1: not valid TOML (use straight quotes)"),
        ("settings.toml", b"\nnames = ['Ren\xe9']", "line 2 is not UTF-8"),
        ("settings.toml", "names = []".encode("utf-16"), "line 1 is not UTF-8; save the file as UTF-8"),
        ("settings.toml", "names = " + "[" * 5000, "nested too deeply"),
        ("settings.toml", "#" * (limits.CONFIG_BYTES + 1), "limit of 128 KiB"),
        (
            "privacy.toml",
            '[apps]\nslack = "ignor"',
            'line 2: "ignor" is not a privacy mode; did you mean "ignore"?',
        ),
        ("privacy.toml", "[apps]\nslack = ignore", "line 2: not valid TOML (text needs quotes)"),
        ("privacy.toml", '[app]\nslack = "ignore"', 'line 1: unknown key "app"'),
        ("privacy.toml", '[apps.slack]\nmode = "ignore"', 'write slack = "ignore" directly under [apps]'),
        (
            "privacy.toml",
            '[apps]\nslakc = "ignore"',
            '"slakc", which is not a known app; did you mean "slack"?',
        ),
        (
            "rules.toml",
            RULE + '[[rule]]\nacton = "hold"',
            'line 5: unknown key "acton"; did you mean "action"?',
        ),
        ("rules.toml", RULE + '[[rule]]\naction = "hold"', "line 4: This rule would match everything"),
        ("rules.toml", RULE.replace("ignore", "notify"), "line 2: Only what cannot wait may interrupt you"),
        ("rules.toml", RULE.replace("ignore", "digest") + 'template = "gone"', 'does not exist, "gone"'),
        ("rules.toml", RULE * (limits.RULES + 1), "at most 256 rules"),
        ("templates/mine.toml", TEMPLATE + 'intents = ["reveiw"]', 'line 4: intents: "reveiw" is not one of'),
        (
            "apps.toml",
            '[apps.mine]\nkind = "chat"\nalias = "x"',
            "line 3: apps.mine.alias is not a known key",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_file_and_line(folder, name, text, told):
    folder.write(name, text)
    assert told in folder.problem()
    assert name in folder.problem()


def test_broken_files_keep_their_last_good_values_across_a_restart(folder):
    good = {
        "settings.toml": 'schedule = ["08:15"]',
        "privacy.toml": '[apps]\nslack = "ignore"',
        "rules.toml": RULE,
        "templates/mine.toml": TEMPLATE,
    }
    for name, text in good.items():
        folder.write(name, text)
    before = folder.files.load()
    for name in good:
        folder.write(name, "= broken")
    folder.restart()
    after = folder.files.load()
    assert after == before
    assert len(folder.files.problems) == len(good)
    assert {stat.S_IMODE((folder.copies / name).stat().st_mode) for name in good} == {0o600}


def test_an_emptied_privacy_file_is_broken_but_a_deleted_one_is_the_defaults(folder):
    path = folder.write("privacy.toml", '[apps]\nslack = "ignore"')
    folder.files.load()
    path.write_text("")
    assert (folder.mode("slack"), "it is empty" in folder.problem()) == (Privacy.IGNORE, True)
    path.unlink()
    assert (folder.mode("slack"), folder.files.problems) == (Privacy.LOCAL, [])


def dangle(path):
    path.unlink(missing_ok=True)
    path.symlink_to("unmounted/privacy.toml")


@pytest.mark.parametrize("damage", [dangle, lambda path: path.write_text('[apps]\nteams = "locl"')])
def test_privacy_that_cannot_be_read_is_never_looser(folder, damage):
    path = folder.write("privacy.toml", '[apps]\nslack = "count"\nteams = "share"')
    assert folder.mode("teams") is Privacy.SHARE
    damage(path)
    assert (folder.mode("slack"), folder.mode("teams")) == (Privacy.COUNT, Privacy.LOCAL)

    (folder.copies / "privacy.toml").unlink()
    folder.restart()
    assert folder.files.load().privacy.unreadable
    assert "Nothing is being kept" in folder.problem()


def test_an_apps_file_that_was_never_read_may_hide_a_private_app(folder):
    folder.write("apps.toml", '[apps.diary]\nprivacy = "ignor"')
    assert folder.mode("diary") is Privacy.IGNORE
    assert "Nothing is being kept" in folder.problem()


def test_of_two_names_for_one_app_the_stricter_holds_and_both_are_changed(folder):
    folder.write("privacy.toml", '[apps]\nDiscord = "count"\nvesktop = "share"\n')
    assert folder.mode("discord") is Privacy.COUNT
    folder.files.set_privacy("DISCORD", Privacy.LOCAL)
    assert (folder.path / "privacy.toml").read_text() == '[apps]\nDiscord = "local"\nvesktop = "local"\n'


def test_a_change_goes_through_a_link_and_keeps_comments_mode_and_line_endings(folder):
    target = folder.write("dotfiles/p.toml", '\ufeff# mine\r\n[apps]\r\nslack = "local" # work\r\n')
    target.chmod(0o640)
    (folder.path / "privacy.toml").symlink_to(target)
    folder.files.set_privacy("Slack", Privacy.SHARE)
    assert target.read_bytes().decode() == '\ufeff# mine\r\n[apps]\r\nslack = "share" # work\r\n'
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.parametrize(("text", "mode", "told"), [("names = [", 0o600, "line 1"), ("", 0o444, "read-only")])
def test_a_broken_or_read_only_file_is_not_overwritten(folder, text, mode, told):
    path = folder.write("settings.toml", text)
    path.chmod(mode)
    with pytest.raises(OmaDigestError, match=told):
        folder.files.set_setting("private_alerts", True)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("key", "value"),
    [("nams", ["a"]), ("nams", None), ("schedule", ["noon"]), ("names.x.y", 1), ("names", [None])],
)
def test_a_bad_setting_is_refused_and_changes_nothing(folder, key, value):
    path = folder.write("settings.toml", 'names = ["sam"]\n')
    with pytest.raises(BadInputError):
        folder.files.set_setting(key, value)
    assert path.read_text() == 'names = ["sam"]\n'


@pytest.mark.parametrize(
    "text",
    [
        f"# music\n{RULE}\n# chat\n[[rule]]\naction = 'hold' # for now\napps = ['slack']\n",
        "# chat\n# for now\nrule = [{action = 'ignore', apps = 'vlc'}, {action = 'hold', apps = 'irc'}]\n",
    ],
    ids=["tables", "inline"],
)
def test_rules_are_changed_in_place(folder, text):
    path = folder.write("rules.toml", text)
    music, chat = folder.files.load().rules
    changed, new = replace(chat, priority=70, enabled=False), replace(music, id="new", priority=10)
    folder.files.change_rules({music.id: None, chat.id: changed, new.id: new})
    assert folder.files.load().rules == (changed, new)
    assert "# chat" in path.read_text()
    assert "# for now" in path.read_text()

    folder.files.change_rules({chat.id: None, new.id: None})
    folder.files.change_rules({new.id: new})
    assert folder.files.load().rules == (new,)


def test_a_copy_overrides_a_packaged_template_until_it_is_reset(folder):
    def general():
        return next(each for each in folder.files.load().templates if each.id == "general")

    packaged = general()
    mine = replace(
        packaged, name="Mine", sections=packaged.sections[1:], when=replace(packaged.when, min_items=2)
    )
    folder.files.save_template(mine)
    assert general() == mine
    folder.files.remove_template("general")
    assert general() == packaged
    assert "Mine" in (folder.path / "templates/general.toml.bak").read_text()
