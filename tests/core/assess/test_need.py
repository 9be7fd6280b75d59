"""What needs the user, by who speaks and where. The days in fixtures/ measure how often that is right."""

import pytest

from omadigest.adapters.paths import DATA
from omadigest.core import limits
from omadigest.core.assess.learned import LearnedReader, ReaderQuestion
from omadigest.core.records.people import Tier
from omadigest.core.records.vocabulary import Mode
from omadigest.core.text.weights import SLOTS
from tests.support.world import World, entries_of

GMAIL = "mail.google.com\n\n"


@pytest.fixture
def world():
    return World(Mode.FOCUS)


def mail(world, author, text):
    return world.notify("Google Chrome", author, GMAIL + text)


@pytest.mark.parametrize(
    ("text", "alone", "among_others"),
    [
        ("can you send the plan?", True, False),
        ("@sam can you send the plan?", True, True),
        ("the migration you wrote is locking the orders table in prod", True, None),
        ("mir fehlt noch deine Unterschrift", True, None),
        ("the coffee machine is broken again", None, False),
        ("thanks for your slides", False, False),
        ("never mind, found it", False, False),
    ],
)
def test_need_depends_on_who_is_listening(text, alone, among_others):
    assert alone in (None, World().dm("Ana", text).needs_user)
    assert among_others in (None, World().say("general", "Ana", text).needs_user)


@pytest.mark.parametrize(
    ("author", "text", "needs"),
    [
        ("Sentry", "API-1F2 - KeyError\nNew issue in production", True),
        ("Priya", "Offsite\nHere is the agenda for next week.", False),
        ("Ana Ruiz", "Contract\nHi Sam, could you sign and return this today?", True),
        ("Ana Ruiz", "Re: packaging\nPerfect, thank you!", False),
        ("Ana Ruiz", "Automatic reply: plan\nAway until Monday.", False),
        ("Ana at Helply", "Quick question\nAre you tired of backlogs?", False),
        ("FreeBooks", "Invoice 42 is overdue\nBrightside owes £1,800", True),
    ],
)
def test_which_mail_needs_the_user(world, author, text, needs):
    assert mail(world, author, text).needs_user == needs


def test_the_facts_and_the_reasons(world):
    first = world.dm("Mira", "could you send the deck?")
    assert (first.facts.direct, first.facts.writer, first.facts.author_days, first.facts.known) == (
        True,
        "person",
        None,
        False,
    )
    assert first.assessment.because[0] == "a direct message"
    assert any(reason.startswith("asks: '") for reason in first.assessment.because)
    world.wait(2 * limits.DAY)
    assert (world.dm("Mira", "hello").facts.author_days, world.dm("Mira", "hello again").facts.known) == (
        2,
        False,
    )
    world.broker.done([world.open[0].id], world.now)
    assert world.dm("Mira", "morning").facts.known
    said = ["@sam look", "@here look", "@bo look", "Mira, look", "look"]
    assert [world.say("eng", "Ana", text).facts.addressee for text in said] == [
        "me",
        "everyone",
        "other",
        "other",
        "unsaid",
    ]


def test_until_the_user_gives_a_name_a_shown_mention_is_theirs(world):
    world.configure(names=("root",), names_guessed=True)
    world.say("ops", "Bo", "morning")
    assert world.say("ops", "Ana", "@Sam can you sign the kiln contract?").needs_user
    assert not world.say("ops", "Ana", "@Bo can you order the clay?").needs_user


def test_a_new_name_has_what_is_pending_assessed_anew(world):
    world.configure(names=("robin",))
    world.say("ops", "Ana", "@Sam can you sign the kiln contract?")
    assert world.open == []
    world.configure(names=("sam",))
    assert len(world.open) == 1


def test_people_who_wait_and_blocked_agents_come_first_and_vips_before_them(world):
    world.say("general", "Dana", "the coffee machine is broken again")
    mail(world, "Elena", "Invitation: Review @ Mon Mar 23, 2026 2pm - 3pm")
    world.dm("Bo", "can you approve my form?")
    world.dm("Elena", "can you send me the budget?")
    world.report("Claude Code is waiting in api", app="claude-code", category="request")
    assert [entry.intent for entry in world.open] == ["request", "request", "request", "meeting"]
    world.broker.set_tier("Bo", Tier.VIP, world.now)
    assert world.open[0].author == "Bo"


def test_each_unrelated_ask_has_its_own_entry_and_its_own_done(world):
    asks = [
        "can you review my doc?",
        "can you approve my PTO?",
        "can you send the budget?",
        "could you fix the flaky test?",
    ]
    for ask in asks:
        world.dm("Mira", ask)
    assert sorted(entry.words for entry in world.open) == sorted(asks)
    world.broker.done([world.open[0].id], world.now)
    assert len(world.open) == 3


def test_a_direct_message_is_never_only_a_count(world):
    for number in range(30):
        world.dm(f"Person{number}", f"fyi I moved the thing number {number} to the wiki")
    digest = world.plus()
    assert (len({entry["author"] for entry in entries_of(digest)}), digest["rest"]) == (30, [])


def test_a_burst_is_one_entry_that_states_the_error_under_the_people(world):
    for number in range(200):
        world.notify("ownCloud", "Sync Activity", f"Uploading scan{number}.png failed: no space left.")
    world.dm("Jo", "got a minute?")
    first, burst = entries_of(world.plus())
    assert (first["author"], len(burst["sources"])) == ("Jo", 200)
    assert "no space left" in burst["headline"]


def test_a_digest_has_a_bound_across_apps(world):
    for number in range(3 * limits.DIGEST_ENTRIES):
        world.notify(f"tool{number}", "Backup failed")
    entries = entries_of(world.plus())
    assert (len(entries), sum(len(entry["sources"]) for entry in entries)) == (
        limits.DIGEST_ENTRIES,
        3 * limits.DIGEST_ENTRIES,
    )


def test_the_weights_are_small_and_hold_no_words():
    data = (DATA / "reader.bin").read_bytes()
    assert len(data) < 2_000_000
    assert len(data) == len(ReaderQuestion) * (SLOTS + 12)


def test_the_test_notification_needs_the_user_whatever_the_reader_says(world, monkeypatch):
    monkeypatch.setattr(LearnedReader, "log_odds", lambda *_: -9.0)
    item = world.notify("OmaDigest test", "Your first entry", "Can you please mark this test as done?")
    assert item.assessment.need == "digest"
