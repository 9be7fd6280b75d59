"""Where the program starts, and where an error becomes a message and an exit status."""

import io
import os
import sys
from typing import NoReturn

from omadigest.api.errors import BadInputError, ErrorCode, OmaDigestError
from omadigest.app.main import omadigest
from omadigest.cli.failures import print_code
from omadigest.cli.output import plain


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A notification may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="replace")
    try:
        omadigest(prog_name="omadigest")
    except OmaDigestError as error:
        _fail(str(error), 2 if isinstance(error, BadInputError) else 1, error.code)
    except OSError as error:
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        _fail(f"{error.strerror or error}{place}", 1, ErrorCode.FAILED)


def _fail(message: str, status: int, code: str) -> NoReturn:
    print(f"error: {plain(message)}", file=sys.stderr)
    print_code(code, message)
    sys.exit(status)
