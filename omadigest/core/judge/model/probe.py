"""The question that tests a set-up. It holds nothing of the user's."""

from omadigest.core.errors import OmaDigestError
from omadigest.core.judge.model.schema import FLAG, Answer, UnusableAnswerError, fields, read_answer
from omadigest.core.records.question import Question, Task

PROBE = Question(task=Task.CHECK, turns=("Are you ready?",), schema=fields(ready=FLAG))


class _Ready(Answer):
    ready: bool


def check_probe(answer: str) -> None:
    try:
        read_answer(_Ready, answer)
    except UnusableAnswerError as error:
        raise OmaDigestError(f"The model was reached. {error} Try a larger one.") from None
