import json
from datetime import UTC

import pytest

from omadigest.adapters import paths
from omadigest.api.encoding import to_data
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.explain import explain
from omadigest.core.replay.fixtures import parse_fixture
from omadigest.core.replay.runs import replay, score
from tests.support.world import entries_of, packaged_config


def fixture(value):
    return parse_fixture(json.dumps(value).encode(), UTC)


@pytest.mark.parametrize("mode", Mode)
def test_every_item_of_the_sample_day_is_cited_in_every_mode(mode):
    day = parse_fixture(paths.bundled("fixtures/demo-day.jsonl").read_bytes(), UTC)
    result = to_data(replay(day, packaged_config(), mode))
    rows = [row for digest in result["digests"] for row in (*entries_of(digest), *digest["rest"])]
    cited = {source for row in (*rows, *result["alerts"]) for source in row["sources"]}
    owed = {
        item.id for item in explain(day, packaged_config()) if not item.noise and item.privacy != "ignore"
    }
    assert owed <= cited
    assert (result["metrics"]["missed_critical"], bool(result["alerts"])) == (0, mode is not Mode.OBSERVE)


def test_a_folded_repeat_is_cited_beside_its_item():
    lines = [{"id": name, "app_name": "notify-send", "summary": "backup.service failed"} for name in "abc"]
    result = to_data(
        replay(
            fixture([*lines, {"app_name": "Spotify", "summary": "Low Tide"}]), packaged_config(), Mode.BATCH
        )
    )
    assert [entry["sources"] for entry in entries_of(result["digests"][0])] == [["a", "b", "c"]]
    assert [result["metrics"][name] for name in ("items", "groups", "correlated_share")] == [4, 1, 0.75]


def test_explain_shows_privacy_without_applying_it_but_masks_secrets():
    [item] = explain(
        fixture([{"app_name": "Signal", "summary": "Teo", "body": "the code is 482913"}]), packaged_config()
    )
    assert (item.privacy, item.title, "482913" in item.body) == ("count", "Teo", False)


def test_recorded_decisions_are_scored_as_they_stand():
    at = "2026-03-10T09:20:00Z"
    items = [
        {
            "id": name,
            "source": "github",
            "app": "GitHub",
            "title": title,
            "urgency": urgency,
            "occurredAt": at,
        }
        for name, title, urgency in (
            ("a", "Review acme/api#12", "normal"),
            ("b", "Checks failed on acme/api#12", "critical"),
            ("c", "Outage in acme/web#3", "critical"),
            ("d", "Docs moved", "low"),
        )
    ]
    decisions = [
        {"at": at, "action": "notify", "sourceIds": ["a", "b"], "modelCall": True},
        {"at": at, "action": "hold", "sourceIds": ["c"], "modelCall": False},
        {"at": at, "action": "error", "sourceIds": [], "modelCall": True},
    ]
    assert to_data(score(fixture({"name": "x", "items": items, "decisions": decisions}), packaged_config()))[
        "metrics"
    ] == {
        "items": 4,
        "groups": 3,
        "correlated_share": 0.5,
        "interruptions": 1,
        "interruption_rate": 0.25,
        "missed_critical": 1,
        "model_calls": 2,
        "model_calls_without_evidence": 1,
    }
