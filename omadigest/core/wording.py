"""Small helpers for text that people read."""

from collections.abc import Iterable, Sequence


def cut(text: str, limit: int) -> str:
    """At most `limit` characters, with a mark where something is missing."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def one_line(text: str, limit: int) -> str:
    """The text on one line, cut between words where it has any."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    space = line.rfind(" ", limit * 2 // 3, limit)
    return line[:space].rstrip(" ,;:") + "…" if space > 0 else cut(line, limit)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def joined(names: Iterable[str], word: str) -> str:
    """As in "a, b or c"."""
    every = list(names)
    return f" {word} ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))


def listed(names: Sequence[str], most: int = 3) -> str:
    return joined([*names[:most], f"{len(names) - most} more"] if len(names) > most else names, "and")


def needing_you(count: int) -> str:
    return counted(count, "thing needs you", "things need you") if count else "Nothing needs you"
