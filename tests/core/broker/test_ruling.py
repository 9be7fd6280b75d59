"""What rules about people, channels and time do, on the virtual clock."""

import pytest

from benchmarks.accuracy import offered
from omadigest.adapters.config import packaged
from omadigest.core import limits
from omadigest.core.effects import PassThrough
from omadigest.core.records.arrival import Notification
from omadigest.core.records.people import Tier, Verdict
from omadigest.core.records.vocabulary import Mode
from omadigest.core.rules.matching import matches
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.ready import for_entry
from omadigest.core.views.rules import known_names, offer_view, rules_view
from tests.support.world import World

ASK = "@sam can you send me the figures?"


def drafted(world, sentence):
    names = Names(packaged.vocabulary(), known_names(world.broker), world.now)
    return offered(read_sentence(sentence, names), names)


def add(world, sentence):
    world.configure(rules=(*world.broker.config.rules, drafted(world, sentence)))


def waiting(world):
    return [entry.author for entry in world.open]


def test_a_muted_channel_is_only_that_channel():
    world = World()
    add(world, "mute #general")
    world.say("general", "Dana", ASK)
    kept = [
        world.dm("Mira", "can you answer Leo in #general?"),
        world.say("general-eng", "Leo", "prod is down"),
    ]
    assert world.pending == [item.id for item in kept]


@pytest.mark.parametrize("sentence", ["mute Slack messages from Ben", "mute messages from Ben", "mute Ben"])
def test_a_muted_person_is_only_that_person(sentence):
    world = World()
    add(world, sentence)
    world.dm("Ben Adler", ASK)
    world.dm("Benita", "can you call Ben about the lease?")
    assert waiting(world) == ["Benita"]


@pytest.mark.parametrize(
    ("sentence", "spared"),
    [
        ("mute Slack except DMs", ("Slack", "[acme] from Mira", "hello")),
        ("mute Slack unless it's from Elena", ("Slack", "[acme] in #ops", "Elena Voss: hello")),
        ("mute Slack unless it's urgent", ("Slack", "[acme] from Mira", "URGENT: checkout is down")),
        ("mute Slack and calendar reminders", ("Discord", "Mira", "can we move our meeting to 3pm?")),
        ("mute Slack messages that say 'taco' and 'truck'", ("Slack", "[acme] from Mira", "a taco?")),
    ],
)
def test_a_mute_spares_what_its_sentence_leaves_out(sentence, spared):
    world = World()
    add(world, sentence)
    world.say("general", "Dana", "the truck has tacos")
    kept = world.notify(*spared)
    assert world.pending == [kept.id]


def test_an_exception_spares_an_app_whose_text_is_not_kept():
    world = World()
    rule = drafted(world, "mute Signal except Mira")
    assert not matches(rule, world.notify("Signal", "Mira", "hello"), world.broker.config)
    notes = offer_view(rule, known_names(world.broker), "token", (), world.now).notes
    assert any("needs the text of Signal" in note for note in notes)


def test_deleting_a_mute_brings_back_what_it_hid_even_after_a_restart():
    world = World()
    add(world, "mute Slack")
    world.dm("Elena", ASK)
    world.restart()
    assert waiting(world) == []
    world.configure(rules=())
    assert waiting(world) == ["Elena"]


@pytest.mark.parametrize("digested", [False, True])
@pytest.mark.parametrize("way_back", ["undo", "delete", "end"])
def test_muting_closes_what_it_matches_until_it_is_taken_back(digested, way_back):
    world = World()
    world.say("general", "Dana", ASK)
    world.dm("Mira", "could you approve my leave?")
    if digested:
        world.plus()
    before = {entry.id for entry in world.open}
    add(world, "mute #general for an hour")
    assert waiting(world) == ["Mira"]
    (rule,) = rules_view(world.broker, world.now).rules
    assert (rule.hits, rule.last_hit_at) == (1, "2026-03-10T09:30:00Z")
    if way_back == "undo":
        assert [entry.author for entry in world.broker.undo(world.now).entries] == ["Dana"]
    elif way_back == "delete":
        world.configure(rules=())
    else:
        world.wait(limits.HOUR)
        assert rules_view(world.broker, world.now).rules == []
    assert {entry.id for entry in world.open} == before


def test_what_was_done_stays_done_when_a_mute_goes():
    world = World()
    world.dm("Mira", ASK)
    world.broker.done([world.open[0].id], world.now)
    add(world, "mute Mira")
    world.configure(rules=())
    assert waiting(world) == []


@pytest.mark.parametrize(("hours", "muted"), [(12, False), (13, True), (21, True), (22, False), (37, False)])
def test_hours_past_midnight_belong_to_the_day_before(hours, muted):
    world = World()
    add(world, "mute Slack on Tuesdays from 22:00 to 07:00")
    world.wait(hours * limits.HOUR)
    world.dm("Mira", ASK)
    assert (waiting(world) == []) is muted


def test_raise_ranks_first_and_outranks_corrections_and_tiers():
    world = World()
    chat = world.say("random", "Dana", "nice weather today")
    world.dm("Mira", ASK)
    world.broker.set_tier("Dana", Tier.MUTED, world.now)
    world.broker.correct(chat.id, Verdict.NOT_FOR_ME, world.now)
    add(world, "Dana goes on top")
    assert waiting(world) == ["Dana", "Mira"]
    assert "raises it" in world.state.items[chat.id].assessment.because[0]
    world.configure(rules=())
    assert waiting(world) == ["Mira"]


@pytest.mark.parametrize(
    ("sentence", "arrival"),
    [
        ("always tell me right away when Elena messages me", ("Signal", "Elena", "are you there")),
        ("tell me when Claude Code needs me", ("Claude Code", "Claude Code", "Finished the task")),
        ("alert me when PagerDuty triggers", ("PagerDuty", "TRIGGERED", "payments down")),
        ("let mentions through", ("Slack", "[acme] in #ops", "Leo: @sam see this")),
        ("let Slack DMs through", ("Slack", "[acme] from Leo", "see this")),
    ],
)
def test_show_lets_a_popup_through_whatever_other_rules_do(sentence, arrival):
    world = World(Mode.BATCH)
    add(world, "hold everything for a day")
    add(world, sentence)
    world.say("ops", "Mira", "Elena is out today")
    world.notify(*arrival)
    assert [effect.notification.summary for effect in world.sent(PassThrough)] == [arrival[1]]


def test_only_a_muted_popup_that_is_not_live_is_closed():
    world = World(quiet={"close_muted": True, "always_people": ["Mira"]})
    add(world, "mute Slack")

    def closes(author, text):
        popup = Notification(app_name="Slack", summary=f"[acme] from {author}", body=text)
        return world.broker.closes_popup(popup, world.now)

    assert [closes("Leo", "hi"), closes("Mira", "hi"), closes("Leo", "Leo is calling you")] == [
        True,
        False,
        False,
    ]


def test_the_preview_says_what_a_mute_would_have_cost():
    world = World()
    world.notify("Google Chrome", "Mira", "mail.google.com\n\nFigures\nHi Sam, can you send me the figures?")
    world.notify("Google Chrome", "Headlines", "news.example.com\n\nRain tomorrow")
    view = offer_view(drafted(world, "mute Chrome"), known_names(world.broker), "token", (), world.now)
    assert view.effect.endswith("would have muted 2 notifications; 1 of them needed you.")
    assert all(words in view.notes[0] for words in ("Gmail", "calendar", "critical pages"))


def test_muting_a_browser_that_names_no_site_warns_of_its_sites_too():
    world = World()
    view = offer_view(drafted(world, "mute Firefox"), known_names(world.broker), "token", (), world.now)
    assert any("Gmail" in note for note in view.notes)


def test_an_entry_offers_rules_for_its_channel_and_its_author():
    world = World()
    world.say("general", "Dana", ASK)
    assert [each.label for each in for_entry(world.open[0], world.broker.config, world.now)][:4] == [
        "Mute #general",
        "Mute #general for today",
        "Mute Dana",
        "Always raise Dana",
    ]


def test_three_like_corrections_suggest_a_rule():
    world = World()
    for author in ("Dana", "Leo", "Mira"):
        assert rules_view(world.broker, world.now).suggestions == []
        world.broker.correct(world.say("general", author, ASK).id, Verdict.NOT_FOR_ME, world.now)
    assert [each.label for each in rules_view(world.broker, world.now).suggestions] == ["Mute #general"]
    add(world, "mute #general on Slack")
    assert rules_view(world.broker, world.now).suggestions == []
