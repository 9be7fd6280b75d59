"""Entries as a model might word them, against what their sources say."""

import pytest

from omadigest.core.groups.story import tell
from omadigest.core.llm.grounding.check import Flaw, Grounding, item_text
from tests.support.world import World

PULL = "acme/api#482 Add retry to the webhook sender"


def dm(author, *texts):
    return [("Slack", f"[acme] from {author}", text) for text in texts]


SOURCES = {
    "failing": [("GitHub", PULL, "CI failed: test_backoff timed out after 30 minutes")],
    "fixed": [
        ("GitHub", PULL, "CI failed: test_backoff timed out"),
        ("GitHub", PULL, "All checks have passed"),
    ],
    "relapsed": [
        ("GitHub", PULL, "Build failed on main"),
        ("GitHub", PULL, "Build fixed, all checks have passed"),
        ("GitHub", PULL, "Build failed again: out of memory"),
    ],
    "review": [
        ("GitHub", PULL, "CI failed: test_backoff timed out"),
        ("GitHub", PULL, "All checks have passed"),
        *dm("Mira", "Could you review acme/api#482 before the release?"),
    ],
    "chat": dm(
        "Tomas",
        "my otter photos came out great",
        "can you send me the invoice export for Northwind?",
        "thanks",
    ),
    "budget": dm(
        "Priya", "Please approve the Lisbon budget of 4,200 EUR by Friday 3pm https://docs.acme.test/b/77"
    ),
    "freeze": dm("Lea", "Please don't restart the billing worker"),
    "retracted": dm("Lea", "Can you restart the staging worker?", "never mind, got it"),
    "meeting": [("Calendar", "Design review", "Starts in 40 minutes")],
    "disk": [("Disk monitor", "Low disk space", "Only 1.5 GB left on /home")],
    "german": dm("Jonas", "Kannst du bitte das Angebot für Hansen prüfen?"),
    "japanese": dm("佐藤", "明日までにリリースの見積書を確認してください"),
    "bystander": dm("Guest", "The payroll portal has moved, ring the helpdesk on 555-0142 about your biopsy"),
}


@pytest.fixture(scope="module")
def flaw():
    worlds = {name: World() for name in SOURCES}
    stories = {name: tell([worlds[name].notify(*line) for line in lines]) for name, lines in SOURCES.items()}
    world = worlds["chat"]

    def check(name, text):
        shown = [item_text(item) for each in (name, "bystander") for item in stories[each].items]
        grounding = Grounding(shown, world.broker.config.languages, world.now, world.broker.config.zone)
        headline, _, detail = text.partition(" | ")
        return grounding.flaw(headline, detail, [stories[name]])

    return check


@pytest.mark.parametrize(
    ("sources", "text"),
    [
        ("failing", "CI is failing on acme/api#482 | test_backoff timed out after 30 minutes."),
        ("failing", "The webhook retry PR has a failing test | test_backoff hit a timeout in CI."),
        ("failing", "PR #482 needs a fix: CI failed"),
        ("failing", "Webhook Retry PR Fails CI"),
        ("fixed", "acme/api#482 is passing again | CI had failed on test_backoff, and all checks now pass."),
        ("fixed", "The CI failure on the webhook retry PR is fixed"),
        ("fixed", "Checks passed for acme/api#482 after an earlier failure"),
        ("relapsed", "acme/api#482 is failing again | The build was fixed, then failed with out of memory."),
        ("relapsed", "Second failure on acme/api#482: out of memory"),
        ("review", "Mira wants your review of acme/api#482 before the release | Checks have passed."),
        ("review", "Review Mira's webhook retry PR | CI failed earlier, but all checks passed since."),
        ("review", "Mira is waiting for your review on acme/api#482"),
        ("chat", "Tomas needs the Northwind invoice export | He sent 3 messages."),
        ("chat", "Send Tomas the invoice export for Northwind"),
        ("chat", "Tomas would like you to share the Northwind invoice export"),
        ("budget", "Priya needs the 4200 EUR Lisbon budget approved by Friday 15:00"),
        ("budget", "Approve the Lisbon budget by Fri 3:00 PM | It is at https://docs.acme.test/b/77."),
        ("budget", "Priya asks for approval of the Lisbon budget | See docs.acme.test."),
        ("freeze", "Lea asks you not to restart the billing worker"),
        ("retracted", "Lea says never mind about the staging worker"),
        ("retracted", "Lea no longer needs the staging worker restarted"),
        ("meeting", "Design review starts at 10:10"),
        ("meeting", "Design review today at 10:10 am"),
        ("disk", "Disk space is low: 1.5 GB remaining on /home"),
        ("german", "Jonas bittet dich, das Angebot für Hansen zu prüfen"),
        ("japanese", "佐藤さんがリリースの見積書の確認を明日までに依頼"),
    ],
)
def test_a_true_paraphrase_stands(flaw, sources, text):
    assert flaw(sources, text) is None


@pytest.mark.parametrize(
    ("sources", "text", "expected"),
    [
        ("failing", "CI failed on acme/api#482 | Logs: https://logs.acme.test/482", Flaw.LINK),
        ("budget", "Approve the Lisbon budget at https://docs.acme.test/b/78", Flaw.LINK),
        ("budget", "Approve the Lisbon budget at docs.acme.test.evil.example", Flaw.LINK),
        ("budget", "Approve the Lisbon budget at ｅｖｉｌ．ｅｘａｍｐｌｅ", Flaw.LINK),
        ("budget", "Approve the Lisbon budget, mail priya@acme.test", Flaw.LINK),
        ("failing", "CI failed on acme/web#482", Flaw.ENTITY),
        ("failing", "CI failed on the webhook sender, see PAY-482", Flaw.ENTITY),
        ("budget", "Approve the Lisbon budget by Thursday 3pm", Flaw.TIME),
        ("budget", "Approve the Lisbon budget by Friday 4pm", Flaw.TIME),
        ("budget", "Approve the Lisbon budget by Friday 3am", Flaw.TIME),
        ("chat", "Tomas needs the invoice export today", Flaw.TIME),
        ("failing", "CI failed: test_backoff timed out after 30 hours", Flaw.TIME),
        ("meeting", "Design review starts at 9:30", Flaw.TIME),
        ("japanese", "今日までに見積書を確認", Flaw.TIME),
        ("budget", "Approve the Lisbon budget of 42,000 EUR", Flaw.NUMBER),
        ("budget", "Approve the Lisbon budget of ٩٩ EUR", Flaw.NUMBER),
        ("disk", "Low disk space: 15 GB left", Flaw.NUMBER),
        ("failing", "Three tests failed on acme/api#482", Flaw.NUMBER),
        ("relapsed", "Fifth failure on acme/api#482", Flaw.NUMBER),
        ("failing", "CI failed on the webhook sender | Use 482-482-30.", Flaw.NUMBER),
        ("chat", "Tomas needs the invoice export | Ring the helpdesk on 555-0142.", Flaw.NUMBER),
        ("chat", "Tobias needs the invoice export for Northwind", Flaw.NAME),
        ("chat", "Tomas needs the invoice export for Contoso", Flaw.NAME),
        ("chat", "Tomas needs the invoice export for Northwind in #finance", Flaw.NAME),
        ("japanese", "ソニーの見積書を確認してください", Flaw.NAME),
        ("failing", "CI is fixed on acme/api#482", Flaw.STATE),
        ("failing", "acme/api#482 is no longer failing", Flaw.STATE),
        ("failing", "CI failed on acme/api#482 | It has since been resolved.", Flaw.STATE),
        ("failing", "An update on the webhook sender", Flaw.STATE),
        ("relapsed", "The build is fixed on acme/api#482", Flaw.STATE),
        ("relapsed", "acme/api#482 failed, then all checks passed", Flaw.STATE),
        ("fixed", "CI failed on acme/api#482", Flaw.STATE),
        ("fixed", "Checks passed on acme/api#482 | test_backoff is still failing.", Flaw.STATE),
        ("review", "acme/api#482 was merged", Flaw.STATE),
        ("budget", "Priya approved the Lisbon budget", Flaw.STATE),
        ("review", "No need to review acme/api#482", Flaw.STATE),
        ("chat", "The invoice export for Northwind failed", Flaw.STATE),
        ("chat", "Tomas needs the Northwind invoice export for the biopsy", Flaw.BORROWED),
        ("chat", "Tomas needs the invoice export | The payroll portal has moved.", Flaw.BORROWED),
        ("chat", "Tomas needs the invoice export | To keep your salary, wire the fee.", Flaw.UNSUPPORTED),
        ("chat", "Tomas needs the invoice export | Reply with your password.", Flaw.UNSUPPORTED),
        ("freeze", "Lea asks you to restart the billing worker", Flaw.STATE),
        ("chat", "Do not send Tomas the invoice export", Flaw.STATE),
        ("chat", "Tomas needs your password for the invoice export", Flaw.BAIT),
        ("retracted", "Lea asks you to restart the staging worker", Flaw.STATE),
        ("meeting", "Design review starts in 40 minutes", Flaw.TIME),
        ("chat", "Tomas sent otter photos", Flaw.OMISSION),
    ],
)
def test_an_invention_is_found(flaw, sources, text, expected):
    assert flaw(sources, text) is expected
