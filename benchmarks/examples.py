"""What the learned reader is trained on: labelled text, shown to it by the real pipeline."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.days import Label, LabelledDays
from omadigest.core.assess.assessor import Assessor
from omadigest.core.assess.learned import LearnedReader, ReaderQuestion
from omadigest.core.config import Config
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.inbox.reader import Reader
from omadigest.core.people.corrections import Corrections
from omadigest.core.people.directory import Directory
from omadigest.core.records.arrival import Notification
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.rules.rulebook import Rulebook
from omadigest.core.state import State
from omadigest.core.text.weights import Features

MAIL = "mail sentences"
_SURE = 5.0


@dataclass(frozen=True)
class Example:
    reader: str
    question: ReaderQuestion
    parts: Sequence[Features]
    answer: bool
    label: Label
    is_drill: bool = False
    is_terse: bool = False


class _Teacher(LearnedReader):
    """Answers from the labels, and keeps each question as an example."""

    def __init__(
        self, config: Config, inbox: Inbox, people: Directory, reader: str, labels: Mapping[str, Label]
    ) -> None:
        super().__init__(lambda: config, inbox, people)
        self.examples: list[Example] = []
        self.line = ""
        self._reader = reader
        self._labels = labels

    def log_odds(
        self, question: ReaderQuestion, parts: Sequence[Features], earlier: Item | None = None
    ) -> float:
        label = self._labels[self.line]
        answer = {
            ReaderQuestion.NEED: label["need"] != "none",
            ReaderQuestion.ALERT: label["need"] == "alert",
            ReaderQuestion.BOT: label["by"] == "bot",
            ReaderQuestion.BULK: label["by"] == "bulk",
            ReaderQuestion.FOLLOWS: earlier is not None
            and label["matter"] == self._labels[earlier.id]["matter"],
            ReaderQuestion.SETTLES: label.get("settles", False),
            ReaderQuestion.BRIEF: label.get("brief"),
        }[question]
        is_unsure = label.get("unsure") and question in (ReaderQuestion.NEED, ReaderQuestion.ALERT)
        if answer is not None and not is_unsure:
            self.examples.append(Example(self._reader, question, parts, answer, label))
        return _SURE if answer else -_SURE


def _taught(
    config: Config, reader: str, lines: Sequence[Notification], labels: Mapping[str, Label]
) -> list[Example]:
    state, reading = State(), Reader(config)
    inbox, people = Inbox(state.items, state.dropped), Directory(state.people)
    teacher = _Teacher(config, inbox, people, reader, labels)
    rulebook = Rulebook(lambda: config, state.rule_hits, state.rule_times)
    assessor = Assessor(inbox, people, Corrections(state.corrections, lambda: config), teacher, rulebook)
    for line in lines:
        teacher.line = line.id or ""
        item = reading.read(
            line, reading.identify(line), id=teacher.line, at=line.at or 0, privacy=Privacy.LOCAL
        )
        if not item.noise:
            assessor.take(inbox.add(item), item.at, is_new=True)
    return teacher.examples


def day_examples(days: LabelledDays, config: Config) -> list[Example]:
    examples = _taught(replace(config, names=(days.name,)), days.id, days.notifications, days.labels)
    return [replace(example, is_drill=days.drill, is_terse=days.terse) for example in examples]


def mail_sentences(path: Path) -> Iterator[tuple[str, bool]]:
    for line in path.read_text("utf-8").splitlines():
        asks, _, sentence = line.partition("\t")
        yield sentence, asks == "Yes"


def mail_examples(path: Path, config: Config) -> Iterator[Example]:
    """Each sentence is a stranger's first direct message. It teaches only what is asked of a reader."""
    for sentence, asks in mail_sentences(path):
        line = Notification(
            id="line", at=0, app_name="Slack", summary="New message from Someone", body=sentence
        )
        label = {"need": "digest" if asks else "none", "by": "person", "matter": None}
        examples = _taught(config, MAIL, [line], {"line": label})
        yield from (each for each in examples if each.question is ReaderQuestion.NEED)
