"""Fits the learned reader's weights. docs/accuracy.md gives the method and the data."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks.days import labelled_days
from benchmarks.examples import MAIL, Example, day_examples, mail_examples
from omadigest.adapters.config.files import ConfigFiles
from omadigest.adapters.paths import DATA
from omadigest.core.assess.learned import ReaderQuestion
from omadigest.core.text.weights import SLOTS, packed

MAIL_SHA256 = "1dafc1b367cf2fb1e8b4a944b67e14578bcb1085f2f02ea150be45c373fbe8cd"
_STRENGTH = 3.0
_MAIL_WEIGHT = 0.7
_YES_WEIGHT = {ReaderQuestion.NEED: 2.0, ReaderQuestion.ALERT: 4.0}
# In log-odds. Missing a need costs more than raising one too many, and most of all in a direct message. The
# mail sentences are mostly requests, as no inbox is, so prose like theirs is held to more.
_LEAN_IN_MAIL = -0.6
_LEAN_IF_DIRECT = 1.3
_LEANS = {
    ReaderQuestion.NEED: 0.6,
    ReaderQuestion.ALERT: 1.4,
    ReaderQuestion.FOLLOWS: 1.2,
    ReaderQuestion.SETTLES: 1.2,
}
_TERSE_WEIGHT = 0.45
_DRILL_WEIGHT = 0.7
_IDLE_WEIGHT = 0.3
_FOLLOW_UP_WEIGHT = 0.3
_FEWEST_READERS = 2


def _weight(example: Example) -> float:
    return _worth(example) * (_TERSE_WEIGHT if example.is_terse or example.is_drill else 1.0)


def _worth(example: Example) -> float:
    label = example.label
    if example.reader == MAIL:
        return _MAIL_WEIGHT
    if example.question is ReaderQuestion.ALERT and label["need"] == "none":
        # What must be told apart is mostly what can wait from what cannot, and both ask for something.
        return _IDLE_WEIGHT
    if example.is_drill and example.question in _YES_WEIGHT:
        return _DRILL_WEIGHT
    if example.answer:
        return _YES_WEIGHT.get(example.question, 1.0)
    # A follow-up shares its ask's entry, so raising it does little harm.
    is_follow_up = example.question is ReaderQuestion.NEED and label["matter"] and not label.get("settles")
    return _FOLLOW_UP_WEIGHT if is_follow_up else 1.0


def _lean(example: Example) -> float:
    if example.reader == MAIL:
        return _LEAN_IN_MAIL
    is_direct_need = example.question is ReaderQuestion.NEED and example.label["direct"]
    return _LEAN_IF_DIRECT if is_direct_need else _LEANS[example.question]


def matrix_of(examples: Sequence[Example]) -> sparse.csr_matrix:
    slots = [each for example in examples for part in example.parts for each in part.slots]
    values = [part.value for example in examples for part in example.parts for _ in part.slots]
    ends = np.cumsum([0, *(sum(len(part.slots) for part in example.parts) for example in examples)])
    matrix = sparse.csr_matrix((values, slots, ends), shape=(len(examples), SLOTS))
    matrix.sum_duplicates()
    return matrix


def _shared_slots(examples: Sequence[Example], matrix: sparse.csr_matrix) -> np.ndarray:
    """What only one reader's days have, such as the names in them, teaches nothing about anybody else."""
    rows = defaultdict(list)
    for row, example in enumerate(examples):
        rows[example.reader].append(row)
    readers = sum((matrix[own].getnnz(axis=0) > 0).astype(int) for own in rows.values())
    in_mail = matrix[rows.get(MAIL, [])].getnnz(axis=0)
    return np.flatnonzero((readers >= _FEWEST_READERS) | (in_mail >= 4))


def fitted(examples: Sequence[Example]) -> list[float]:
    matrix, answers = matrix_of(examples), np.array([example.answer for example in examples])
    kept = _shared_slots(examples, matrix)
    matrix = matrix[:, kept]
    # A feature that leans one way is penalised less, as in Wang and Manning's NBSVM.
    yes, no = (1 + matrix[rows].getnnz(axis=0) for rows in (answers, ~answers))
    leaning = np.abs(np.log(yes / yes.sum() * no.sum() / no))
    scale = 0.3 + 0.7 * leaning / leaning.mean()
    model = LogisticRegression(C=_STRENGTH, solver="liblinear", fit_intercept=False, random_state=0)
    model.fit(matrix @ sparse.diags(scale), answers, sample_weight=[_weight(each) for each in examples])
    weights = np.zeros(SLOTS)
    weights[kept] = model.coef_[0] * scale
    if examples[0].question in _LEANS:
        leans = [_lean(example) for example in examples]
        weights[kept] += Ridge(fit_intercept=False, solver="lsqr").fit(matrix, leans).coef_
    return list(weights.tolist())


def train(examples: Sequence[Example]) -> bytes:
    return packed(
        {
            question: fitted([each for each in examples if each.question is question])
            for question in ReaderQuestion
        }
    )


def training_examples(mail: Path) -> list[Example]:
    config = ConfigFiles(None, None).load(names=["sam"], allow_all=True)
    days = (days for days in labelled_days() if not days.held_out)
    return [
        *(example for each in days for example in day_examples(each, config)),
        *mail_examples(mail, config),
    ]


@click.command()
@click.argument("mail", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(mail: Path) -> None:
    """Rebuild the shipped weights from fixtures/days and MAIL, Parakweet's file of labelled sentences."""
    if hashlib.sha256(mail.read_bytes()).hexdigest() != MAIL_SHA256:
        raise click.BadParameter("That is not the file that docs/accuracy.md names: its checksum differs.")
    target = DATA / "reader.bin"
    target.write_bytes(train(training_examples(mail)))
    click.echo(f"Wrote {target}")


if __name__ == "__main__":
    main()
