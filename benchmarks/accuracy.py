"""Scores OmaDigest against the labelled files. docs/accuracy.md explains each figure."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import combinations
from pathlib import Path
from typing import Any

import click

from benchmarks.interruptions import interrupts
from omadigest.adapters.config import packaged
from omadigest.adapters.config.files import ConfigFiles
from omadigest.api.encoding import to_data
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.config import Config
from omadigest.core.records.arrival import Notification
from omadigest.core.records.rule import Rule
from omadigest.core.records.vocabulary import Mode
from omadigest.core.replay.explain import explain
from omadigest.core.replay.fixtures import notifications_in, parse_fixture
from omadigest.core.replay.runs import replay
from omadigest.core.rules.matching import matches
from omadigest.core.rules.phrases.parser import ParsedSentence, read_sentence
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.previews import Draft, rule_from, why_stopped
from omadigest.core.state import State
from omadigest.core.views.items import item_view
from omadigest.core.views.rules import known_names

LABELLED = Path(__file__).parent.parent / "fixtures" / "labelled"
READER = "sam"
_TUESDAY = datetime(2026, 3, 10, 9, 30, tzinfo=UTC).timestamp()
_OUTCOMES = {
    "ignore": "mute",
    "hold": "later",
    "digest": "later",
    "notify": "show",
    "show": "show",
    "raise": "raise",
}

Labels = Mapping[str, Mapping[str, Any]]


@dataclass
class Score:
    figures: dict[str, float] = field(default_factory=dict)
    misses: list[str] = field(default_factory=list)

    def share(self, name: str, whole: set[Any], right: set[Any]) -> None:
        self.figures[name] = round(len(whole & right) / len(whole), 3) if whole else 1.0
        self.misses += [f"{name}: {each}" for each in sorted(whole - right)]

    def count(self, name: str, faults: set[Any]) -> None:
        self.figures[name] = len(faults)
        self.misses += [f"{name}: {each}" for each in sorted(faults)]


def _pairs(groups: Mapping[str, str | None]) -> set[tuple[str, str]]:
    members = defaultdict(list)
    for item, group in sorted(groups.items()):
        members[group].append(item)
    return {pair for group, items in members.items() if group for pair in combinations(items, 2)}


def _score_reading(score: Score, day: list[Notification], labels: Labels, config: Config) -> None:
    items = {item.id: to_data(item_view(item)) for item in explain(day, config)}
    allowed = {key: (label["intent"], *label["also_ok"]) for key, label in labels.items()}
    score.share("intent", set(labels), {key for key in labels if items[key]["intent"] in allowed[key]})
    wanted = _pairs({key: label["group"] for key, label in labels.items()})
    joined = _pairs({key: item["group"] for key, item in items.items()})
    score.share("group_precision", joined, wanted)
    score.share("group_recall", wanted, joined)

    def holds(key: str, secret: str) -> bool:
        text = json.dumps(items[key], ensure_ascii=False)
        return unicodedata.normalize("NFKC", secret) in unicodedata.normalize("NFKC", text)

    secrets = {key: label["secret_text"] for key, label in labels.items() if label["secret"]}
    score.figures["secrets"] = len(secrets)
    score.count("secrets_leaked", {key for key, secret in secrets.items() if holds(key, secret)})


def _score_attention(score: Score, day: list[Notification], labels: Labels, config: Config) -> None:
    result = to_data(replay(day, config, Mode.BATCH))
    arrived = {each.id: each.at or 0 for each in day}
    matters = {key for key, label in labels.items() if label["matters"]}
    urgent = {key for key, label in labels.items() if label["cannot_wait"]}
    digests, alerts = result["digests"], result["alerts"]
    entries = [entry for digest in digests for section in digest["sections"] for entry in section["entries"]]
    needed = {tuple(entry["sources"]) for entry in entries if entry["needs_you"]}

    def prompt(alert: Mapping[str, Any]) -> Iterator[str]:
        at = datetime.fromisoformat(alert["at"]).timestamp()
        return (
            key for key in urgent.intersection(alert["sources"]) if 0 <= at - arrived[key] <= limits.MINUTE
        )

    score.share("urgent_alerted", urgent, {key for alert in alerts for key in prompt(alert)})
    score.count(
        "other_alerts", {(*alert["sources"], alert["at"]) for alert in alerts if not any(prompt(alert))}
    )
    raised = {key for sources in (*needed, *(alert["sources"] for alert in alerts)) for key in sources}
    score.share("matters_raised", matters, raised)
    score.share("needs_you_right", needed, {sources for sources in needed if matters.intersection(sources)})
    score.figures["entries"] = len(entries)
    rows = (*entries, *alerts, *(row for digest in digests for row in digest["rest"]))
    cited = {key for row in rows for key in row["sources"]}
    score.count("uncited", {key for key, label in labels.items() if label["intent"] and key not in cited})


def _score_live(score: Score, popups: list[Notification], labels: Labels, config: Config) -> None:
    """Each comes alone, in focus."""
    shown = {popup.id for popup in popups if interrupts(popup, config)}
    live = {key for key, label in labels.items() if label["now"]}
    score.share("live_shown", live, shown)
    score.share("look_alikes_held", set(labels) - live, set(labels) - shown)


def offered(reading: ParsedSentence, names: Names) -> Rule | None:
    draft, known = reading.draft(Draft()), names.known
    try:
        rule = rule_from(draft, known.config, known.apps, names.now.timestamp())
    except BadInputError:
        return None
    return None if why_stopped(draft, reading.doubted_words) else rule


def score_outcomes(document: Mapping[str, Any]) -> Score:
    """Sentences with the notifications of one small world that each must and must not match."""
    config = ConfigFiles(None, None).load(names=[document.get("reader", READER)], allow_all=True)
    broker = Broker(State(), config, _TUESDAY)
    for line in document["world"]:
        fields = {name: line[name] for name in ("id", "app_name", "summary", "body", "hints") if name in line}
        broker.receive(Notification(**fields), _TUESDAY)
    names = Names(packaged.vocabulary(), known_names(broker), _TUESDAY)
    right, wrong = set[str](), set[str]()
    for case in document["sentences"]:
        if rule := offered(read_sentence(case["text"], names), names):
            found = {item.id for item in broker.items() if matches(rule, item, config)}
            is_right = (
                not case.get("impossible")
                and _OUTCOMES[rule.action] in (case["outcome"], *case.get("also_ok", ()))
                and found >= set(case["hits"])
                and found.isdisjoint(case["misses"])
                and bool(rule.when or rule.until) == case.get("timed", False)
            )
            (right if is_right else wrong).add(case["text"])
    score = Score({"cases": len(document["sentences"])})
    score.share(
        "right", {case["text"] for case in document["sentences"] if not case.get("impossible")}, right
    )
    score.count("wrong_and_acceptable", wrong)
    return score


def score_file(path: Path) -> Score:
    """Clock times in the files are UTC, so TZ must be too."""
    if path.suffix == ".json":
        return score_outcomes(json.loads(path.read_bytes()))
    config = ConfigFiles(None, None).load(names=[READER], allow_all=True)
    cases = [json.loads(line) for line in path.read_bytes().splitlines()]
    score = Score({"cases": len(cases)})
    if isinstance(steps := parse_fixture(path.read_bytes(), UTC), list):
        day = notifications_in(steps)
        labels = {case["id"]: case["expect"] for case in cases}
        if "now" in cases[0]["expect"]:
            _score_live(score, day, labels, config)
            return score
        _score_reading(score, day, labels, config)
        if "matters" in cases[0]["expect"]:
            _score_attention(score, day, labels, config)
    return score


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List the wrong cases. Never done for held-out files.")
def main(files: tuple[Path, ...], misses: bool) -> None:
    """Score labelled files; by default, all in fixtures/labelled."""
    for path in files or sorted(LABELLED.glob("*.json*")):
        score = score_file(path)
        click.echo(f"{path.name}: {json.dumps(score.figures)}")
        for miss in score.misses if misses and not path.name.startswith("held-out") else ():
            click.echo(f"  {miss}")


if __name__ == "__main__":
    main()
