"""Where the program starts, and where an error becomes a message and an exit status."""

import os
import sys
from typing import NoReturn

from omadigest.api.errors import BadInputError, OmaDigestError


def main() -> None:
    arguments = sys.argv[1:]
    try:
        # A key binding runs these, and loading the argument parser would delay the window by a tenth.
        if arguments in (["panel"], ["panel", "--toggle"]):
            from omadigest.app.window import show_panel

            show_panel(toggle="--toggle" in arguments)
        else:
            from omadigest.app.main import omadigest

            omadigest(prog_name="omadigest")
    except OmaDigestError as error:
        _fail(str(error), 2 if isinstance(error, BadInputError) else 1)
    except OSError as error:
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        _fail(f"{error.strerror or error}{place}", 1)


def _fail(message: str, status: int) -> NoReturn:
    from omadigest.cli.output import plain

    print(f"error: {plain(message)}", file=sys.stderr)
    sys.exit(status)
