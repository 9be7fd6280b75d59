"""An error's code, for a script that asked for JSON."""

import json
import sys


def print_code(code: str, message: str) -> None:
    """After the message on standard error, so that standard output holds only results."""
    if "--json" in sys.argv:
        print(json.dumps({"error": {"code": code, "message": message}}), file=sys.stderr)
