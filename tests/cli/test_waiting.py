"""Working through the list, and teaching, from the command line."""

from datetime import datetime

import pytest
from click.testing import CliRunner

from omadigest.app.main import omadigest as root
from tests.cli.test_daily_use import data, run
from tests.support.servers import notify_send


def refusal(*arguments):
    result = CliRunner().invoke(root, arguments)
    assert result.exit_code != 0
    return result.output + str(result.exception)


def waiting():
    return [entry["id"] for entry in data("open")["entries"]]


@pytest.fixture
def three(dunst, daemon):
    notify_send(daemon.bus, "Slack", "[acme] from Mira", "can you review my doc?")
    notify_send(daemon.bus, "Slack", "[acme] from Teo", "can you send me\tthe contract?")
    daemon.wait_for_received(2)
    run("push", "Tests failed", "--app", "ci", "--category", "failure")
    return waiting()


def test_closing_snoozing_and_going_back(three):
    assert ("stays" in run("seen"), waiting()) == (True, three)
    assert "People waiting" in run("open")
    assert [line.split("\t")[1] for line in run("open", "--format", "dmenu").splitlines()] == three

    assert data("open")["entries"][0]["headline"] in run("done", "1")
    run("done", "2")
    assert waiting() == three[2:], "numbers hold until the next listing"
    assert [event["outcome"] for event in data("timeline")["events"]].count("done") == 2
    assert run("open", "--all").count("You marked it done") == 2
    run("undo")
    run("undo")
    assert waiting() == three
    assert "done" not in [event["outcome"] for event in data("timeline")["events"]]

    assert "no number 9" in refusal("done", three[0], "9")
    run("done", three[0], three[1].removeprefix("entry_")[:6])
    run("undo", three[0])
    assert waiting() == [three[0], three[2]]
    assert "nothing to close" in run("done", "--older-than", "2d")

    for flag, when in (
        ("--for", "3d"),
        ("--for", "tomorrow"),
        ("--until", "1h30m"),
        ("--until", "monday 9:00"),
    ):
        [entry] = data("snooze", three[0], flag, when)["entries"]
    assert f"{datetime.fromisoformat(entry['snoozed_until']).astimezone():%a %H:%M}" == "Mon 09:00"
    assert "30 days" in refusal("snooze", three[0], "--for", "31d")
    assert [entry["id"] for entry in data("done", "--all")["entries"]] == three[2:]


def test_correcting_and_ranking_people(three):
    [mira] = [entry["id"] for entry in data("open")["entries"] if entry["author"] == "Mira"]
    assert "Needs you: " in run("items")
    assert "Not for me" in run("correct", mira, "not-for-me")
    assert mira not in waiting()
    [correction] = data("corrections")["corrections"]
    assert correction["id"] in run("corrections")
    run("corrections", "delete", correction["id"])
    assert mira in waiting()
    run("correct", mira, "urgent")
    assert data("corrections", "clear") == {"corrections": []}

    run("people", "set", "Teo", "VIP")
    assert run("people").splitlines()[1].split()[:2] == ["Teo", "vip"]
    assert [person["name"] for person in data("people", "forget", "Teo")["people"]] == ["Mira"]
