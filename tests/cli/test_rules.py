"""Rules, templates and suggestions from the command line: in the running daemon, and in a replay."""

import json
import os

from tests.support.bus import wait_for
from tests.support.daemon import omadigest, omadigest_json, write_config
from tests.support.servers import notify_send
from tests.support.world import entries_of

SENTENCES = (
    "mute Dropbox",
    "hold Slack until the next digest",
    "put Trello in the review queue",
    "tell me right away when CI fails on acme/api",
)
ARRIVALS = {
    "muted": ("Dropbox", "Sync failed", "report.pdf could not be uploaded"),
    "held": ("Slack", "[acme] from Mira", "can you send me the figures?"),
    "queued": ("Trello", "Card moved", "Pricing page is now in Doing"),
    "alerted": ("Buildkite", "Build failed", "The tests of acme/api failed on main"),
}


def add(daemon, sentence):
    return daemon.call("AcceptRule", token=daemon.call("PreviewRule", text=sentence)["token"])["rule"]


def test_a_preview_stores_nothing_until_it_is_accepted_once(daemon):
    held = add(daemon, "hold Discord")
    preview = omadigest_json("rules", "preview", "never show me Discord unless it's critical")
    assert preview["draft"] == {
        "action": "ignore",
        "priority": 50,
        "template": None,
        "match": {
            "apps": ["discord"],
            "urgencies": ["low", "normal"],
            **{field: [] for field in ("sources", "intents", "entities", "terms", "all_terms")},
            **{field: [] for field in ("people", "places", "services", "topics")},
            **dict.fromkeys(("direct", "mentions_me", "bots", "bulk")),
        },
        "also": [],
        "unless": [],
        "when": None,
        "until": None,
    }
    assert [(each["rule"], each["winner"]) for each in preview["conflicts"]] == [(held, held)]
    assert len(daemon.call("Rules")["rules"]) == 1

    assert (
        "Ignore non-critical notifications from Discord"
        in omadigest("rules", "accept", preview["token"]).stdout
    )
    assert omadigest("rules", "accept", preview["token"]).returncode == 2


def test_a_rule_that_would_hide_more_than_its_sentence_asks_has_no_token(daemon):
    for sentence, word in (("mute Slack except threads", "threads"), ("hold steam", "steam")):
        stopped = omadigest("rules", "preview", sentence, "--json")
        preview = json.loads(stopped.stdout)
        assert (stopped.returncode, preview["token"], preview["unread_words"][-1]) == (2, None, word)
        assert f"{word}. The rule could hide more" in stopped.stderr
    assert daemon.call("PreviewRule", text="tell me when CI fails on main")["token"]

    daemon.call("Push", title="A game was installed", app="Steam")
    assert daemon.call("PreviewRule", text="mute steam")["token"]


def test_a_stale_preview_and_a_wide_alert_are_refused(daemon):
    token = omadigest("rules", "preview", "mute", "Spotify").stdout.split()[-1]
    write_config("rules.toml", '[[rule]]\naction = "hold"\napps = ["spotify"]\n')
    stale = omadigest("rules", "accept", token)
    assert (stale.returncode, "rules have changed" in stale.stderr) == (2, True)

    wide = daemon.call("PreviewRule", draft={"action": "notify", "match": {"apps": ["slack"]}})
    assert "Limit this rule to critical urgency" in wide["refusal"]


def test_a_ready_mute_closes_its_entry_and_once_allowed_its_popups(dunst, daemon, bus):
    notify_send(bus, "Slack", "[acme] from Dana", "can you send me the figures?")
    (entry,) = wait_for(lambda: daemon.call("Open")["entries"])
    ready = omadigest_json("rules", "ready", entry["id"])["ready"]
    assert [each["label"] for each in ready[:3]] == ["Mute Dana", "Mute Dana for today", "Always raise Dana"]
    said = omadigest("rules", "accept", ready[1]["token"]).stdout
    assert "It muted 1 open entry" in said
    assert "quiet.close_muted true" in said
    assert not daemon.call("AcceptRule", token=daemon.call("PreviewRule", text="mute VLC")["token"])["note"]

    omadigest("settings", "set", "quiet.close_muted", "true")
    daemon.restart()
    shown = dunst.displayed()
    notify_send(bus, "Slack", "[acme] from Dana", "and the slides?")
    notify_send(bus, "Slack", "[acme] from Mira", "Dana wants the slides")
    wait_for(lambda: len(daemon.call("Items")["items"]) == 3 and dunst.displayed() == shown + 1)


def test_all_four_actions_work_in_the_daemon_and_in_a_replay(dunst, daemon, bus, tmp_path):
    for sentence in SENTENCES:
        add(daemon, sentence)
    for arrival in ARRIVALS.values():
        notify_send(bus, *arrival)
    wait_for(lambda: dunst.displayed() == len(ARRIVALS) + 1)
    assert [rule["hits"] for rule in daemon.call("Rules")["rules"]] == [1, 1, 1, 1]
    digest = daemon.call("Digest")
    reasons = [daemon.call("Why", id=entry["id"])["rule"]["action"] for entry in entries_of(digest)]
    assert (digest["template"], sorted(reasons), digest["rest"]) == ("review-queue", ["digest", "hold"], [])

    write_config("settings.toml", 'schedule = ["13:00"]')
    day = tmp_path / "day.json"
    lines = [
        {"id": name, "at": "2026-03-10T10:00:00Z", "app_name": app, "summary": summary, "body": body}
        for name, (app, summary, body) in ARRIVALS.items()
    ]
    day.write_text(json.dumps(lines))
    replay = json.loads(omadigest("replay", day, "--json", env=os.environ | {"TZ": "UTC"}).stdout)
    told = {
        source: (digest["at"][11:13], digest["template"])
        for digest in replay["digests"]
        for row in (*entries_of(digest), *digest["rest"])
        for source in row["sources"]
    }
    assert [alert["sources"] for alert in replay["alerts"]] == [["alerted"]]
    assert told == {"queued": ("10", "review-queue"), "held": ("13", "general")}


def test_a_template_is_edited_in_the_editor_and_reset(daemon):
    def names():
        return [template["name"] for template in daemon.call("Templates")["templates"]]

    editing = omadigest(
        "templates", "edit", "General", env=os.environ | {"VISUAL": "sed -i s/General/Plain/"}
    )
    assert editing.returncode == 0, editing.stderr
    wait_for(lambda: "Plain" in names())
    assert "General" in omadigest("templates", "reset", "general").stdout


def test_a_dismissed_suggestion_stays_away_after_a_restart(daemon):
    for job in ("lint", "docs", "wheel"):
        daemon.call("Push", title=f"The {job} job failed", app="nightly")
    (suggestion,) = daemon.call("Suggestions")["suggestions"]
    shown = omadigest("suggestions", "inspect", suggestion["id"]).stdout
    assert "The lint job failed" in shown
    assert 'apps = ["nightly"]' in shown
    assert omadigest_json("suggestions", "dismiss", suggestion["id"]) == {"suggestions": []}
    daemon.restart()
    assert daemon.call("Suggestions") == {"suggestions": []}
