"""Matching, overlap, order and previews."""

import tomllib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omadigest.adapters.config.rules import with_rules
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.inbox.reader import Reader
from omadigest.core.records.arrival import Notification
from omadigest.core.records.item import Item, Origin
from omadigest.core.records.rule import Match, Period, Rule, RuleAction, Scope
from omadigest.core.records.vocabulary import Intent, Privacy, Source, Urgency
from omadigest.core.rules import matching
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.document import parse_rules
from omadigest.core.rules.matching import fitting, winner
from omadigest.core.rules.order import by_precedence, moved
from omadigest.core.rules.overlap import may_overlap
from omadigest.core.rules.previews import Draft, Previews, conflicts, rule_from
from tests.support.world import START, packaged_config

SLACK = Match(apps=("slack",))


def item(body="", **fields):
    origin = Origin(app="slack", label="Slack")
    return Item(id="i", at=0, last_at=0, origin=origin, privacy=Privacy.LOCAL, body=body, **fields)


def rule(name, action=RuleAction.IGNORE, match=SLACK, **fields):
    return Rule(id=name, name=name, action=action, match=match, **fields)


def matches(match, item):
    return matching.matches(Scope(match=match), item, packaged_config())


def apps():
    return Apps(packaged_config(), ())


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("sale", "Big SALES today", True),
        ("sale", "wholesale prices in Salesforce", False),
        ("weekly report", "the Weekly\nreport", True),
        ("don't", "Don’t miss it", True),
        ("c++", "a C++ job", True),
        ("a.c", "abc", False),
        ("会議", "明日の会議について", True),
        ("ci", "CIが失敗", True),
    ],
)
def test_a_term_is_whole_words_in_any_case(term, text, found):
    assert matches(Match(terms=(term,)), item(text)) is found


@pytest.mark.parametrize(
    ("entity", "key", "text", "found"),
    [
        ("gh:acme/api", "gh:acme/api#12", "", True),
        ("gh:acme/api", None, "[Acme/API] Run failed", True),
        ("gh:acme/api", None, "CI failed on acme/api.", True),
        ("gh:acme/api", "gh:acme/api-docs#1", "acme/api-docs#1, acme/api.js and notacme/api", False),
        ("gh:acme/api#1", "gh:acme/api#12", "acme/api#12", False),
        ("task:PAY", "task:PAY-311", "", True),
        ("task:PAY-31", "task:PAY-311", "", False),
    ],
)
def test_an_entity_covers_what_is_inside_it(entity, key, text, found):
    assert matches(Match(entities=(entity,)), item(text, entities=(key,) if key else ())) is found


@pytest.mark.parametrize("written", [["slack, discord"], "Slack,Discord,", ["slack; discord", "slack"]])
def test_apps_in_one_string_are_a_list(written):
    (parsed,) = parse_rules({"rule": [{"action": "ignore", "apps": written}]}, apps().app_id)
    assert parsed.match.apps == ("slack", "discord")


def test_the_higher_priority_wins_then_the_older_and_never_a_disabled_one():
    rules = [rule("low", priority=1), rule("older"), rule("newer"), rule("off", priority=99, enabled=False)]
    assert winner(fitting(replace(packaged_config(), rules=tuple(rules)), item(), START)).id == "older"


@st.composite
def read_items(draw):
    """Through the real reader, so that an item bears two names exactly when a real one would."""
    senders = [
        "Slack",
        "Google Chrome",
        "Firefox",
        "KDE Connect",
        "GSConnect",
        "kitty",
        "notify-send",
        "Odd App",
    ]
    notification = Notification(
        app_name=draw(st.sampled_from(senders)),
        summary=draw(st.sampled_from(["Slack", "Spotify", "Claude Code", "Other App", "Build failed"])),
        body=draw(st.sampled_from(["", "app.slack.com\n\n", "news.example.com\n\n"]))
        + draw(
            st.sampled_from(["Mira: please review acme/api#12", "PAY-311 is due, see acme/web#3", "lunch"])
        ),
        hints={"urgency": draw(st.integers(0, 2))},
    )
    reader = Reader(packaged_config())
    return reader.read(notification, reader.identify(notification), id="i", at=START, privacy=Privacy.LOCAL)


def matches_of(read):
    """Any match that fits the item: each field is empty, or has a fitting value among others."""

    def field(fitting, others):
        if not fitting:
            return st.just(())
        some = st.tuples(st.sampled_from(fitting), st.lists(st.sampled_from(others), max_size=1))
        return st.just(()) | some.map(lambda pair: (pair[0], *pair[1]))

    return st.builds(
        Match,
        apps=field([name for name in (read.app, read.origin.via) if name], ["vlc", "jira"]),
        sources=field([read.origin.source], list(Source)),
        intents=field([read.intent] if read.intent else [], list(Intent)),
        urgencies=field([read.urgency], list(Urgency)),
        entities=field([*read.entities, *(key.split("#")[0] for key in read.entities)], ["gh:other/repo"]),
        terms=field(read.body.split(), ["unrelated"]),
    )


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.data(), read_items())
def test_overlap_never_misses_two_rules_that_match_one_item(data, read):
    one, other = data.draw(matches_of(read)), data.draw(matches_of(read))
    assert matches(one, read)
    assert matches(other, read)
    assert may_overlap(one, other, apps())
    assert may_overlap(Match(apps=(read.app,)), Match(apps=(read.origin.via or read.app,)), apps())


def test_conflicts_are_the_enabled_rules_that_overlap_and_act_otherwise():
    hold = RuleAction.HOLD
    rules = [
        rule("same action"),
        rule("off", hold, enabled=False),
        rule("other app", hold, Match(apps=("teams",))),
        rule("tied", hold),
        rule("browser", hold, Match(apps=("chrome",)), priority=10),
    ]
    found = conflicts(rule("draft"), rules, apps())
    assert [(each.rule.id, each.draft_wins) for each in found] == [("tied", False), ("browser", True)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([0, 1, 50, 100]), min_size=1, max_size=64), st.data())
def test_a_moved_rule_lands_where_it_was_put_and_the_others_keep_their_order(priorities, data):
    rules = [rule(str(index), priority=priority) for index, priority in enumerate(priorities)]
    chosen, position = data.draw(st.sampled_from(rules)), data.draw(st.integers(0, len(rules) - 1))
    changed = {each.id: each for each in moved(rules, chosen, position)}
    after = [each.id for each in by_precedence([changed.get(each.id, each) for each in rules])]
    assert after.pop(position) == chosen.id
    assert after == [each.id for each in by_precedence(rules) if each != chosen]
    assert all(0 <= each.priority <= limits.PRIORITY for each in changed.values())


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        (Draft(match=SLACK), "Choose what should happen"),
        (Draft(action=RuleAction.IGNORE), "match everything"),
        (Draft(action=RuleAction.NOTIFY, match=SLACK), "Limit this rule to critical urgency"),
        (
            Draft(action=RuleAction.NOTIFY, match=Match(intents=(Intent.FAILURE, Intent.REVIEW))),
            "cannot wait",
        ),
        (Draft(action=RuleAction.NOTIFY, match=Match(urgencies=tuple(Urgency))), "cannot wait"),
        (Draft(action=RuleAction.DIGEST, match=SLACK), "needs a template"),
        (Draft(action=RuleAction.DIGEST, match=SLACK, template="genral"), 'did you mean "general"'),
        (Draft(action=RuleAction.HOLD, match=SLACK, template="general"), "Only a digest rule"),
        (Draft(action=RuleAction.HOLD, match=SLACK, priority=101), "from 0 to 100"),
        (Draft(action=RuleAction.HOLD, match=SLACK, name="n" * 200), "name can have at most"),
        (Draft(action=RuleAction.HOLD, match=Match(terms=(" ",))), "1 to 200 characters"),
        (Draft(action=RuleAction.HOLD, match=Match(terms=("a",) * 65)), "at most 64 terms"),
        (Draft(action=RuleAction.HOLD, match=Match(entities=("#12",))), "not a repository"),
        (Draft(action=RuleAction.HOLD, match=SLACK, unless=(Match(),)), "empty `unless` part"),
        (Draft(action=RuleAction.HOLD, match=SLACK, when=Period(hours="9-25")), "18:00-08:00"),
        (Draft(action=RuleAction.HOLD, match=SLACK, until=START), "already passed"),
        (
            Draft(action=RuleAction.NOTIFY, match=Match(intents=(Intent.FAILURE,)), also=(SLACK,)),
            "cannot wait",
        ),
    ],
)
def test_a_draft_is_refused_with_its_reason(draft, reason):
    with pytest.raises(BadInputError, match=reason):
        rule_from(draft, packaged_config(), apps(), START)


def test_a_full_list_takes_no_new_rule_but_can_be_edited():
    config = replace(packaged_config(), rules=tuple(rule(f"own name {n}") for n in range(limits.RULES)))
    draft = Draft(action=RuleAction.HOLD, match=SLACK)
    with pytest.raises(BadInputError, match="at most 256 rules"):
        rule_from(draft, config, apps(), START)
    assert rule_from(draft, config, apps(), START, replaces="own name 3").name == "own name 3"


def test_a_rule_moves_in_a_full_list():
    rules = [rule(str(index)) for index in range(limits.RULES)]
    changed = {each.id: each for each in moved(rules, rules[200], 100)}
    assert by_precedence([changed.get(each.id, each) for each in rules])[100].id == "200"


def test_every_field_survives_the_file():
    stored = rule(
        "all",
        match=Match(people=("Mira",), places=("#general",), direct=False, mentions_me=True),
        also=(Match(services=("jira",)),),
        unless=(Match(bots=True), Match(terms=("deploy",))),
        when=Period(days=("mon",), hours="18:00-08:00", outside=True),
        until=START,
    )
    text = with_rules("", [], {"all": stored, "next": rule("next")})
    assert parse_rules(tomllib.loads(text), apps().app_id) == (stored, rule("next"))
    plain = replace(stored, unless=(SLACK,), when=None, priority=7)
    text = with_rules(text, [stored, rule("next")], {"all": plain})
    assert parse_rules(tomllib.loads(text), apps().app_id) == (plain, rule("next"))


def test_a_rule_without_an_id_keeps_the_one_that_the_first_release_gave_it():
    (parsed,) = parse_rules({"rule": [{"action": "ignore", "apps": ["slack"]}]}, apps().app_id)
    assert parsed.id == "rule_0eb355dbc7e5"


def test_a_preview_expires_and_goes_stale():
    previews, new = Previews(), rule("new")
    token = previews.offer(new, [], START)
    assert previews.accepted(token, [], START + limits.PREVIEW_AGE - 1) == new
    with pytest.raises(BadInputError, match="expired"):
        previews.accepted(token, [], START + limits.PREVIEW_AGE)
    with pytest.raises(BadInputError, match="rules have changed"):
        previews.accepted(token, [rule("other")], START)
