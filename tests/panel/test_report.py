import json

from tests.core.views.test_report import TALK
from tests.support.daemon import omadigest
from tests.support.panel import until


def chatter(send):
    for words in TALK:
        send("Slack", "[acme] in #random", f"Piet: {words}")


def test_the_report_follows_what_arrives_and_a_noisy_channel_is_muted_in_one_click(send, daemon, panel):
    panel.click("Report")
    panel.wait_for_text("Nothing to report yet")
    chatter(send)
    send("Slack", "[acme] from <b>Ilse</b>", "can you send me the signed contract?")
    until(lambda: panel.named("Received: 11") and panel.named("Needed you: 1"))

    panel.click("Mute #random unless it mentions you")
    panel.wait_until_gone("Never needed you")
    (rule,) = daemon.call("Rules")["rules"]
    assert (rule["action"], rule["match"]["places"]) == ("ignore", ["#random"])
    panel.click("Undo")
    panel.wait_for_text("Never needed you")

    for period in ("Today", "30 days"):
        panel.click(period)
    panel.click("People")
    panel.wait_for_text("Piet")
    panel.wait_for_text("1 is still waiting")
    assert panel.unnamed() == []
    daemon.call("ForgetPerson", name="Piet")
    panel.wait_until_gone("Piet")
    daemon.call("Forget", app="slack")
    panel.wait_for_text("Nothing to report yet")


def test_the_command_line_prints_the_same_and_stores_the_same_rule(send, daemon):
    assert omadigest("report").stdout == "Nothing arrived in the last 7 days.\n"
    chatter(send)
    report = json.loads(omadigest("report", "--json").stdout)
    assert report == daemon.call("Report")
    (noisy,) = report["noisy"]
    text = omadigest("report", "--days", "2").stdout
    assert text.startswith("10 received in the last 2 days, 0 needed you, 0 interruptions\n")
    assert noisy["id"] in text
    assert "no such rule" in omadigest("report", "--mute", "nothing").stderr
    omadigest("report", "--mute", noisy["id"], check=True)
    assert daemon.call("Report")["noisy"] == []


def test_search_is_narrowed_by_need_app_and_person(send, daemon, panel):
    ask, talk, backup = "signed contract", "nice weather", "Backup failed"

    def shows_only(*texts):
        until(lambda: [each for each in (ask, talk, backup) if panel.shows(each)] == list(texts))

    send("Slack", "[acme] from Ilse", f"can you send me the {ask}?")
    send("Slack", "[acme] in #random", f"Piet: {talk}")
    daemon.call("Push", app="cron", title=backup)
    panel.click("Timeline")
    panel.click("Needed me")
    shows_only(ask, backup)
    panel.choose("App", "Slack")
    shows_only(ask)
    panel.choose("Person", "Piet")
    panel.wait_for_text("No matches")
    panel.click("Needed me")
    shows_only(talk)
    panel.click("Remove Piet")
    shows_only(ask, talk)
    panel.click("Clear search")
    shows_only(ask, talk, backup)

    (found,) = json.loads(
        omadigest("search", "--app", "Slack", "--from", "ilse", "--needs-me", "--json").stdout
    )["results"]
    assert ask in found["summary"]
    assert omadigest("search").returncode == omadigest("search", " ", "--from", " ").returncode == 2
