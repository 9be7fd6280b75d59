"""One command, as a desktop entry and as a systemd unit must spell it."""

import re
from collections.abc import Callable, Sequence

_PLAIN = re.compile(r"[\w/.:@+,-]+", re.ASCII)


def for_desktop_entry(command: Sequence[str]) -> str:
    # Backslashes are doubled once more because the value is unescaped before it is split into words.
    return _line(command, lambda word: re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\"))


def for_unit(command: Sequence[str]) -> str:
    return _line(command, lambda word: re.sub(r'(["\\])', r"\\\1", word).replace("$", "$$"))


def _line(command: Sequence[str], escape: Callable[[str], str]) -> str:
    # In the program's own path, systemd or GLib refuses or misreads these signs. In an argument they work.
    words = ["/usr/bin/env", *command] if re.search(r"""['"\\%$*?\[]""", command[0]) else command
    return " ".join(word if _PLAIN.fullmatch(word) else f'"{escape(word)}"' for word in words).replace(
        "%", "%%"
    )
