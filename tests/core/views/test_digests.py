from markdown_it import MarkdownIt

from omadigest.core.limits import DAY
from omadigest.core.records.rule import Match, Rule, RuleAction
from omadigest.core.views.digests import citations_view, digest_view
from omadigest.core.views.markdown import markdown
from omadigest.core.views.why import why_view
from tests.support.world import World, entries_of


def test_notification_text_stays_text_in_markdown():
    world = World()
    text = "can you see ![x](x.png) [a](b) <script>1</script> `c` **d** &lt;e | # f?"
    world.dm("Mira", text + " word" * 40 + "\n# heading\n- item")
    world.plus()
    tokens = MarkdownIt().parse(markdown(digest_view(world.broker, world.digests[0])))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close", "softbreak"}
    assert sum(child.type == "strong_open" for child in inline) == 1
    assert any("![x](x.png) [a](b) <script>1</script> `c` **d**" in child.content for child in inline)


def test_sources_are_whole_while_retained_and_snapshots_afterwards():
    world = World()
    world.dm("Mira", "can you read this?" + " word" * 200)
    [entry] = entries_of(world.plus())

    def body():
        return citations_view(world.broker, entry["id"], None, world.now).citations[0].body

    assert len(body()) > 1000
    world.wait(8 * DAY)
    assert (body().startswith("can you read this?"), body().endswith("…")) == (True, True)


def test_why_names_the_citations_the_entity_and_the_rule():
    rule = Rule(id="r", name="Hold Slack", action=RuleAction.HOLD, match=Match(apps=("slack",)))
    world = World(rules=[rule])
    world.dm("Mira", "please review acme/api#12")
    world.notify("gitbell", "New commits on acme/api#12")
    why = why_view(world.broker, world.open[0])
    assert (why.citations, why.apps, why.entities) == (2, ["Slack", "gitbell"], ["gh:acme/api#12"])
    assert "Your rule “Hold Slack” matched." in why.reasons
    assert "They are together because they name acme/api#12." in why.reasons
