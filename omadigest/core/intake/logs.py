"""A script's output, where the end says what happened."""

import re

_FEWEST_LINES = 8
_QUOTED_LINES = 3
_TROUBLE = re.compile(
    r"(?<!\b0 )(?:\b(?:fail(?:ed|ure)?|fatal|panic(?:ked)?)|error|exception)\b(?![:=] ?0\b)", re.IGNORECASE
)


def is_log(text: str) -> bool:
    return text.count("\n") >= _FEWEST_LINES


def tail(log: str, limit: int) -> str:
    """Its last whole lines, within a length."""
    if len(log) <= limit:
        return log
    end = log[-limit - 1 :]
    return end.partition("\n")[2] or end[1:]


def outcome(log: str) -> str:
    """The last lines that tell of trouble, and the very last."""
    *lines, last = [line for line in log.splitlines() if line.strip()]
    troubled = [line for line in lines if _TROUBLE.search(line)]
    return "\n".join([*troubled[1 - _QUOTED_LINES :], last])
