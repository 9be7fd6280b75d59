"""The question that tests a set-up. It holds nothing of the user's."""

from omadigest.api.errors import OmaDigestError
from omadigest.core.llm.schema import FLAG, ModelReply, UnusableAnswerError, fields, read_answer
from omadigest.core.question import Question, Task

PROBE = Question(task=Task.CHECK, turns=("Are you ready?",), schema=fields(ready=FLAG))


class _Ready(ModelReply):
    ready: bool


def check_probe(answer: str) -> None:
    try:
        read_answer(_Ready, answer)
    except UnusableAnswerError as error:
        raise OmaDigestError(f"The model was reached. {error} Try a larger one.") from None
