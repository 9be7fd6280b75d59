"""What is kept and what is erased, judged by the files themselves."""

import os
import sqlite3
import time
from contextlib import closing

import pytest

from omadigest.adapters import paths
from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.core import limits
from tests.support.bus import eventually
from tests.support.daemon import omadigest, state_bytes, write_config
from tests.support.in_process import services
from tests.support.model import Reply, model_server
from tests.support.popups import FakeServer, notify, send
from tests.support.servers import notify_send

PRIVATE = (
    ("Firefox", "WhatsApp", "Teodora: can you bring the plumtree?"),
    ("Electron", "Teodora", "can you bring the plumtree?"),
    ("Google Chrome", "Teodora", "can you bring the plumtree?"),
    ("Element", "Teodora", "can you bring the plumtree?"),
    ("nheko", "Teodora", "can you bring the plumtree?"),
    ("Snikket", "Teodora", "can you bring the plumtree?", "--category=im.received"),
    ("KDE Connect", "Teodora", "the plumtree?", "--hint=string:x-kde-display-appname:Chirp"),
    ("KDE Connect", "Revolut", "Paid: 40 EUR for the plumtree"),
    ("KDE Connect", "com.skype.raider", "Teodora: the plumtree?"),
)


def test_by_default_no_private_text_is_in_a_file_or_reaches_a_model(dunst, daemon, home):
    with model_server() as model:
        model.says(Reply(status=400))
        # A local model may read more than any other.
        daemon.call("SetModel", url=model.url, name="scripted", local=True)
        notify_send(daemon.bus, "KDE Connect", "com.okta.android.auth", "Teodora: plumtree request")
        for notification in PRIVATE:
            notify_send(daemon.bus, *notification)
        send(daemon.bus, "Warble", "Teodora", "the plumtree?", "inline-reply", "Reply")
        notify_send(daemon.bus, "Slack", "[acme] from Mira", "can you send the invoice?")
        daemon.wait_for_received(len(PRIVATE) + 2)
        daemon.restart()
        digest = omadigest("digest").stdout

    files = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    for heard in (files.lower(), b"".join(request.raw for request in model.requests).lower()):
        assert b"invoice" in heard
        assert not [word for word in (b"plumtree", b"teodora", b"okta") if word in heard]
    assert "Keep text from Firefox?" in digest
    assert "Yes: omadigest privacy set firefox local" in digest
    assert daemon.call("PreviewRule", text="mute Revolut")["match_count"] == 1

    assert omadigest("privacy", "decline", "electron").stdout == "electron is only counted.\n"
    daemon.call("SetPrivacy", app="firefox", mode="local")
    assert not {"firefox", "electron"} & {each["app"] for each in daemon.call("Status")["questions"]}


def damaged(name="damaged-1.db", age=0):
    paths.state_folder().mkdir(mode=0o700, exist_ok=True)
    for suffix in ("", "-wal"):
        path = paths.state_folder() / f"{name}{suffix}"
        path.write_text("plumtree")
        os.utime(path, (time.time() - age,) * 2)


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("SetPrivacy", {"app": "slack", "mode": "count"}),
        ("Forget", {"app": "slack"}),
        ("Forget", {"history": True}),
        ("Forget", {"all": True}),
    ],
)
async def test_every_erasure_deletes_the_set_aside_databases(call, method, arguments):
    damaged()
    await call("SetPrivacy", app="github", mode="share")
    assert (await call("SetPrivacy", app="slack", mode="count", dry_run=True))["deleted_files"]
    assert b"plumtree" in state_bytes()
    assert len((await call(method, **arguments))["deleted_files"]) == 1
    assert b"plumtree" not in state_bytes()


async def test_a_setting_tightened_while_stopped_deletes_them_and_an_old_one_does_not(bus):
    damaged()
    for text, is_left in (("zoom", True), ("zoom", True), ("slack", False)):
        write_config("privacy.toml", f'[apps]\n{text} = "ignore"\n')
        async with services():
            assert (b"plumtree" in state_bytes()) is is_left


async def test_set_aside_databases_age_out(bus):
    damaged("damaged-old.db", age=limits.ITEM_AGE + 1)
    damaged("damaged-20200101-120000-7.db")
    damaged("damaged-new.db", age=limits.ITEM_AGE - limits.DAY)
    async with services():
        assert {path.stem for path in paths.state_folder().glob("damaged-*")} == {"damaged-new"}


async def test_an_app_is_forgotten_under_its_earlier_id(call):
    await call("Push", app="Jotter", title="plumtree")
    write_config("apps.toml", '[apps.acme]\naliases = ["jotter"]\n')
    await call("SetPrivacy", app="github", mode="share")
    assert (await call("Items", app="acme"))["total"] == 1
    assert (await call("Forget", app="acme"))["erased"]["items"] == 1
    assert b"plumtree" not in state_bytes()


@pytest.mark.parametrize("name", ["", "???", "*", "slack, discord"])
async def test_what_is_not_one_name_is_refused(call, name):
    with pytest.raises(BadInputError, match="Name "):
        await call("SetPrivacy", app=name, mode="ignore")
    assert not (paths.config_folder() / "privacy.toml").exists()


async def test_a_mode_that_a_stricter_one_overrules_says_so(call):
    await call("SetPrivacy", app="*.example.com", mode="count")
    warning = (await call("SetPrivacy", app="news.example.com", mode="share"))["warning"]
    assert warning.startswith("example.com is set to count")


def test_ignoring_a_site_by_its_new_profile_reaches_the_store_and_a_damaged_copy(dunst, daemon):
    message = ("Google Chrome", "Ana", "chat.example.com\n\nthe plumtree")
    notify_send(daemon.bus, *message)
    daemon.wait_for_received(1)
    daemon.stop()
    with closing(sqlite3.connect(paths.state_folder() / "omadigest.db")) as database, database:
        database.execute("INSERT INTO items VALUES ('x', '{}')")
    daemon.restart()
    notify_send(daemon.bus, *message)
    daemon.wait_for_received(1)
    assert "damaged" in daemon.call("Status")["problems"][0]

    write_config("apps.toml", '[apps.acme]\nsites = ["chat.example.com"]\n')
    assert "1 damaged database" in omadigest("privacy", "set", "acme", "ignore").stdout
    assert b"plumtree" not in state_bytes()
    assert daemon.call("Status")["problems"] == []


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("SetPrivacy", {"app": "slack", "mode": "count"}),
        ("Forget", {"app": "slack"}),
        ("Forget", {"all": True}),
    ],
)
async def test_a_rule_offered_before_an_erasure_cannot_bring_a_name_back(call, connection, method, arguments):
    await FakeServer().start()
    await notify(connection, "Slack", "[acme] from Teodora", "can you bring the ladder?")

    async def entries():
        return (await call("Open"))["entries"]

    (entry,) = await eventually(entries)
    offer = (await call("ReadyRules", entry=entry["id"]))["ready"][0]
    assert offer["label"] == "Mute Teodora"
    await call(method, **arguments)
    with pytest.raises(NotFoundError, match="Preview the rule again"):
        await call("AcceptRule", token=offer["token"])
    await call("AcceptRule", token=(await call("PreviewRule", text="mute Discord"))["token"])
