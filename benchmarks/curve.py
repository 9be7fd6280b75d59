"""What more days teach the learned reader, and how it does on mail sentences that it was not trained on."""

import random
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from sklearn.metrics import average_precision_score, f1_score

from benchmarks.days import labelled_days
from benchmarks.examples import Example, day_examples, mail_examples
from benchmarks.training import fitted, matrix_of
from omadigest.adapters.config.files import ConfigFiles
from omadigest.core.assess.learned import ReaderQuestion

_SHARES = (16, 8, 4, 2, 1)
_MAIL_LEFT_OUT = 4
_REQUESTS_IN_MAIL = 0.31


def _odds(examples: Sequence[Example], weights: Sequence[float]) -> np.ndarray:
    return np.asarray(matrix_of(examples) @ np.array(weights))


def _mail_f1(sentences: Sequence[Example], weights: Sequence[float]) -> float:
    """The file is nearly half requests, so it is weighed to a share nearer to that of an inbox."""
    answers = np.array([each.answer for each in sentences])
    share = answers.mean()
    weighed = np.where(answers, _REQUESTS_IN_MAIL / share, (1 - _REQUESTS_IN_MAIL) / (1 - share))
    return float(f1_score(answers, _odds(sentences, weights) > 0, sample_weight=weighed))


@click.command()
@click.argument("mail", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(mail: Path) -> None:
    """Train on growing shares of the readers, and score the held-out readers' lines."""
    config = ConfigFiles(None, None).load(names=["sam"], allow_all=True)
    readers: list[list[Example]] = []
    unseen: list[Example] = []
    for days in labelled_days():
        needs = [each for each in day_examples(days, config) if each.question is ReaderQuestion.NEED]
        if days.held_out:
            # A follow-up shares its ask's entry, so it is neither a hit nor a miss.
            unseen += [each for each in needs if each.answer or not each.label["matter"]]
        else:
            readers.append(needs)
    random.Random(0).shuffle(readers)
    sentences = list(mail_examples(mail, config))
    taught = [each for at, each in enumerate(sentences) if at % _MAIL_LEFT_OUT]
    for share in _SHARES:
        lines = [each for reader in readers[: len(readers) // share] for each in reader]
        weights = fitted([*lines, *taught])
        precision = average_precision_score([each.answer for each in unseen], _odds(unseen, weights))
        mail_f1 = _mail_f1(sentences[::_MAIL_LEFT_OUT], weights)
        click.echo(f"{len(lines):,} lines: average precision {precision:.3f}, mail F1 {mail_f1:.2f}")


if __name__ == "__main__":
    main()
