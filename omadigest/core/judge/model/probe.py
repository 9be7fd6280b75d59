"""The question that tests a set-up. It holds nothing of the user's."""

from contextlib import suppress

from omadigest.core.judge.model.schema import FLAG, UnusableAnswerError, fields, read_object
from omadigest.core.records.question import Question, Task

PROBE = Question(task=Task.CHECK, turns=("Are you ready?",), schema=fields(ready=FLAG))


def keeps_to_format(answer: str) -> bool:
    with suppress(UnusableAnswerError):
        return isinstance(read_object(answer).get("ready"), bool)
    return False
