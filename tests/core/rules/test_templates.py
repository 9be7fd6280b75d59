"""Routing, sections and suggestions, on the real broker."""

from dataclasses import replace

import pytest

from omadigest.core import limits
from omadigest.core.records.template import Fit, Template, TemplateSection
from omadigest.core.records.vocabulary import Intent, Source, Trigger, Urgency
from omadigest.core.templates.routing import Situation, rank
from omadigest.core.templates.suggestions import suggest
from tests.support.world import World, packaged_config


def ask_for_reviews(world, count, app="Figma"):
    return [world.notify(app, f"Please review frame {len(world.state.items)}") for _ in range(count)]


def suggested(world):
    return suggest(world.state.items.values(), world.broker.config, world.state.dismissals, world.now)


def names(world):
    return [each.name for each in suggested(world)]


@pytest.mark.parametrize(
    ("trigger", "reviews", "best"),
    [
        (Trigger.MANUAL, 2, "general"),
        (Trigger.MANUAL, 3, "review-queue"),
        (Trigger.RETURN, 3, "back-from-focus"),
        (Trigger.EVENT, 3, "event-prep"),
    ],
)
def test_the_packaged_templates_are_ranked(trigger, reviews, best):
    ranked = rank(
        packaged_config().templates, Situation(trigger=trigger, items=ask_for_reviews(World(), reviews))
    )
    assert (ranked[0].id, ranked[-1].id) == (best, "general")


@pytest.mark.parametrize(
    "unmet",
    [
        {"triggers": (Trigger.SCHEDULE,)},
        {"apps": ("slack",)},
        {"intents": (Intent.FAILURE,)},
        {"min_intent_share": 0.8},
        {"urgencies": (Urgency.CRITICAL,)},
        {"min_focus_minutes": 31},
        {"min_items": 5},
        {"sources": (Source.CALENDAR,)},
    ],
    ids=str,
)
def test_every_condition_must_hold_but_general_always_fits(unmet):
    world = World()
    items = [*ask_for_reviews(world, 3), world.notify("Figma", "A frame was renamed")]
    situation = Situation(trigger=Trigger.MANUAL, items=items, focus_minutes=30, sources=(Source.GITHUB,))
    fit = Fit(
        apps=("figma",), intents=(Intent.REVIEW,), min_intent_share=0.75, min_focus_minutes=30, min_items=4
    )
    mine = Template(id="mine", name="Mine", sections=(TemplateSection(title="All"),), when=fit)
    assert rank([mine], situation)[0] == mine
    narrower = replace(mine, when=replace(fit, **unmet))
    assert [each.id for each in rank([narrower, replace(narrower, id="general")], situation)] == ["general"]


def test_a_recipe_needs_its_sample_and_its_draft_shapes_the_digest():
    world = World()
    ask_for_reviews(world, 3)
    assert names(world) == []
    ask_for_reviews(world, 1)
    (suggestion,) = suggested(world)
    assert (suggestion.name, suggestion.template.when.apps) == ("Figma review queue", ("figma",))

    world.configure(templates=(*world.broker.config.templates, suggestion.template))
    assert names(world) == []
    assert [section["title"] for section in world.plus()["sections"]] == ["Reviews"]


def test_a_cluster_needs_two_days_and_lasts_a_week():
    world = World()
    for number in range(4):
        world.notify("Nextcloud", f"Upload {number} completed")
    assert names(world) == []
    world.wait(limits.DAY)
    world.notify("Nextcloud", "The last upload completed")
    assert names(world) == ["Nextcloud health report"]
    world.wait(limits.SUGGESTION_AGE - limits.HOUR)
    assert names(world) == []


def test_counted_text_takes_no_part_but_counted_github_suggests_the_source():
    world = World()
    ask_for_reviews(world, 5, "GitHub")
    assert names(world) == ["GitHub review queue"]
    world.set_privacy("github", "count")
    assert [(each.source, each.items, each.template) for each in suggested(world)] == [
        (Source.GITHUB, (), None)
    ]
