import pytest

from omadigest.core.records.arrival import Report
from omadigest.core.records.vocabulary import Cue, Intent, Privacy, Source
from tests.support.reading import NOON, reader


def read(source=Source.PUSH, app="ci", title="Nightly import", privacy=Privacy.LOCAL, **fields):
    report = Report(source=source, app=app, title=title, **fields)
    using = reader()
    return using.read_report(report, using.identify_report(report), id="r1", at=NOON, privacy=privacy)


def test_a_known_category_wins_over_the_words():
    assert read(title="Build failed", category=" Review ").intent is Intent.REVIEW
    assert read(title="Build failed", category="whatever").intent is Intent.FAILURE


def test_a_script_that_reports_a_failure_is_believed_whoever_its_text_names():
    words = {"title": "デプロイに失敗しました", "body": "担当者：山田"}
    assert Cue.OTHERS in read(**words).cues
    assert Cue.OTHERS not in read(**words, category="failure").cues


@pytest.mark.parametrize("source", sorted(set(Source) - {Source.NOTIFICATION}))
def test_every_source_but_mcp_has_authority(source):
    item = read(source, app="pagerduty")
    assert (item.origin.source, item.authority) == (source, source is not Source.MCP)


@pytest.mark.parametrize("source", [Source.PUSH, Source.MCP])
def test_a_caller_gets_the_privacy_of_the_app_that_it_names(source):
    origin = read(source, app="Signal Desktop").origin
    assert (origin.app, origin.default) == ("signal", Privacy.COUNT)


def test_the_source_knows_best():
    link = "https://github.com/acme/web/pull/12"
    item = read(Source.CALENDAR, body="in 5 minutes", link=link, event_at=NOON + 900)
    assert (item.link, item.entities, item.event_at) == (link, ("gh:acme/web#12",), NOON + 900)
    assert Cue.REMINDER in item.cues


def test_a_topic_joins_different_titles():
    assert read(title="Battery low", topic="battery").topic == read(title="Charging", topic="battery").topic


def test_a_link_must_be_a_web_link():
    assert read(link="file:///etc/passwd").link == ""


def test_secrets_reach_no_field():
    item = read(body="password: Tulip77x", topic="Tulip77x", link="https://example.com/j/1?pwd=Tulip77x")
    assert "tulip77x" not in str([getattr(item, name) for name in item.__slots__]).lower()
    assert item.link == "https://example.com/j/1"


def test_a_counted_report_keeps_nothing():
    assert read(privacy=Privacy.COUNT, link="https://example.com/") == read(
        title="Other", privacy=Privacy.COUNT
    )
