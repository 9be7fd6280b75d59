"""The real daemon and command line, with loopback servers and the real keyring."""

import time

import pytest

from omadigest.adapters import paths
from omadigest.api.errors import BadInputError
from tests.support.bus import eventually, wait_for
from tests.support.daemon import omadigest, omadigest_json, running_daemon, state_bytes
from tests.support.sources import calendar, event, install_program
from tests.support.web import TOKEN, GitHub, Site, serving


@pytest.fixture(autouse=True)
def no_gh(home, monkeypatch):
    install_program(home, monkeypatch, "gh", "exit 1")


def source(daemon, name):
    return next(each for each in daemon.call("Sources")["sources"] if each["id"] == name)


def titles(daemon):
    return sorted(item["title"] for item in daemon.call("Items")["items"])


def test_github_from_login_to_logout(gnome_keyring, daemon):
    with serving(GitHub()) as github:
        github.notify(12, "review_requested", "Retry webhooks", time.time() - 60)
        done = omadigest("sources", "github", "login", "--url", github.url, input=f"{TOKEN}\n")
        assert done.returncode == 0, done.stderr
        wait_for(lambda: titles(daemon) == ["Review requested: Retry webhooks"])
        assert daemon.call("Items")["items"][0]["entities"][-1] == "gh:acme/api#12"

        github.notify(13, "mention", "Slow login", time.time())
        asked = len(github.requests)
        daemon.call("Digest")
        assert len(github.requests) == asked, "+ must keep to the poll interval"
        assert omadigest_json("sources", "check")["checks"][0]["found"] == 2
        assert len(titles(daemon)) == 1

        daemon.call("Forget", app="github")
        daemon.restart()
        wait_for(lambda: titles(daemon) == ["You were mentioned: Slow login"])
        assert TOKEN.encode() not in state_bytes() + (paths.config_folder() / "settings.toml").read_bytes()

        assert omadigest_json("sources", "github", "logout")["sources"][0]["state"] == "off"
        failed = omadigest("sources", "check", "github")
        assert (failed.returncode, "There is no token" in failed.stdout) == (1, True)


def test_a_calendar_that_hangs_delays_no_other(gnome_keyring, daemon, home):
    file, soon = home / "work.ics", time.time() + 3600
    file.write_bytes(calendar(event("a", "Planning", soon), event("b", "Retro", soon + 3600)))
    with serving(Site()) as site:
        site.answer = lambda request: None if "hangs" in request.path else (200, {}, b"<html>")
        daemon.call("AddCalendar", location=f"{site.url}/hangs-s3cret.ics", name="Hangs")
        daemon.call("AddCalendar", location=f"{site.url}/rubbish.ics")
        assert omadigest("sources", "calendar", "add", "work.ics", cwd=home).returncode == 0
        wait_for(lambda: titles(daemon) == ["Planning", "Retro"])
        wait_for(lambda: source(daemon, "calendar")["state"] == "error")
        states = {feed["name"]: feed["state"] for feed in source(daemon, "calendar")["feeds"]}
        assert states == {str(file): "ok", "Hangs": "starting", "127.0.0.1": "error"}
        assert "Calendar (Hangs) was not read. It has not answered yet." in daemon.call("Status")["not_read"]
        assert "s3cret" not in (paths.config_folder() / "settings.toml").read_text() + daemon.log

        daemon.call("RemoveCalendar", name="Hangs")
        wait_for(lambda: source(daemon, "calendar")["feeds"][0]["state"] == "ok")
        file.write_bytes(calendar(event("a", "Planning, moved", soon + 60)))
        wait_for(lambda: daemon.call("Digest") and titles(daemon) == ["Planning, moved"])

        assert omadigest("sources", "disable", "calendar").returncode == 0
        assert titles(daemon) == daemon.call("Watches")["watches"] == []


def test_a_failing_source_is_among_the_problems_until_it_is_mended_or_removed(daemon, home):
    def problems():
        daemon.call("Digest")
        return daemon.call("Status")["problems"]

    file = home / "work.ics"
    file.write_text("<html>Sign in</html>")
    assert omadigest("sources", "calendar", "add", str(file), "--email", "sam@acme.example").returncode == 0
    assert source(daemon, "calendar")["emails"] == ["sam@acme.example"]
    told = f"Calendar ({file}) was not read. It is not an iCalendar file: it is a web page."
    wait_for(lambda: problems() == [told])
    assert "problem" in omadigest("status", "--waybar").stdout
    assert "was not read. It is not an iCalendar file" in " ".join(omadigest("digest").stdout.split())

    file.write_bytes(calendar(event("a", "Planning", time.time() + 3600)))
    wait_for(lambda: problems() == [])
    file.write_bytes(calendar(event("a", "Salary talk", time.time() + 3600, "EXDATE:soon")))
    [problem] = wait_for(problems)
    assert "was not read in full. Line 3: the event of " in problem
    assert "Salary" not in problem + daemon.log
    daemon.call("RemoveCalendar", name=str(file))
    assert problems() == []


def test_sources_are_off_until_enabled_and_while_ignored(daemon):
    assert {each["state"] for each in daemon.call("Sources")["sources"]} == {"off"}
    assert omadigest("sources", "disable", "system", "crashes", "disk").returncode == 0
    assert omadigest("sources", "enable", "system").returncode == 0
    wait_for(lambda: source(daemon, "system")["state"] == "unavailable")
    assert [feed["name"] for feed in source(daemon, "system")["feeds"]] == ["battery", "network", "units"]

    daemon.call("SetPrivacy", app="system", mode="ignore")
    assert (source(daemon, "system")["state"], source(daemon, "system")["feeds"]) == ("off", [])
    refused = omadigest("sources", "enable", "system", "weather")
    assert (refused.returncode, "battery, power" in refused.stderr) == (2, True)


async def test_bad_setup_is_refused_and_changes_nothing(call):
    before = await call("Settings")
    for method, arguments in [
        ("AddCalendar", {"location": "ftp://127.0.0.1/a.ics"}),
        ("AddCalendar", {"location": "relative.ics"}),
        ("AddCalendar", {"location": "https://127.0.0.1/a.ics", "name": "a/b"}),
        ("RemoveCalendar", {"name": "nothing"}),
        ("SetGithubToken", {"token": "github_pat_invented"}),
        ("SetGithubToken", {"token": "two\nlines"}),
        ("CheckSource", {"source": "push"}),
        ("Push", {"title": " "}),
        ("Push", {"title": "Review", "event_at": "0001-01-01"}),
    ]:
        with pytest.raises(BadInputError):
            await call(method, **arguments)
    assert await call("Settings") == before


async def test_a_reading_that_cannot_be_taken_in_is_an_error_and_is_tried_again(call, monkeypatch):
    async def disk_is(state):
        system = next(each for each in (await call("Sources"))["sources"] if each["id"] == "system")
        return {feed["name"]: feed["state"] for feed in system["feeds"]}["disk"] == state

    await call("SetSetting", key="sources.system.categories.crashes", value=False)
    with monkeypatch.context() as broken:
        broken.setattr("omadigest.core.broker.feeds.sift", None)
        await call("SetSetting", key="sources.system.enabled", value=True)
        await eventually(lambda: disk_is("error"), 5)
    await call("Digest")
    await eventually(lambda: disk_is("ok"))


def test_a_pushed_failure_is_closed_by_a_pushed_recovery(daemon):
    push = ["push", "--app", "ci", "--topic", "nightly"]
    done = omadigest(
        *push,
        "Nightly is red \udcff",
        "--category",
        "failure",
        "--body",
        "-",
        input="x" * 9000 + " last line",
    )
    assert done.returncode == 0, done.stderr
    [item] = daemon.call("Items")["items"]
    assert (item["source"], item["app"], item["intent"]) == ("push", "ci", "failure")
    assert item["body"].endswith("last line")
    assert daemon.call("Open")["total"] == 1

    assert (
        omadigest_json(*push, "Nightly is green", "--category", "recovered")["item"]["intent"] == "completion"
    )
    assert daemon.call("Open")["total"] == 0
    assert daemon.call("Push", title="Vault unlocked", app="KeePassXC")["item"] is None


def test_a_source_that_is_off_is_not_even_imported(bus, home, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with running_daemon(bus, home) as daemon:
        daemon.call("Sources")
        daemon.call("Digest")
        imported = {line.rpartition("|")[2].strip() for line in daemon.log.splitlines()}
    assert "omadigest.daemon.services.sources" in imported
    assert imported.isdisjoint({"httpx2", "icalendar", "keyring", "mcp", "omadigest.adapters.sources.web"})
