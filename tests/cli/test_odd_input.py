"""What scripts and shells really hand over."""

import json
import os
import subprocess
import sys

from tests.support.daemon import omadigest, omadigest_json


def test_a_piped_log_is_quoted_by_what_failed(daemon):
    log = "".join(f"test_error_page {n} PASSED in the usual time\n" for n in range(400))
    omadigest(
        "push", "Tests failed", "--body", "-", input=f"{log}FAILED test_login: boom\n1 failed, 400 passed\n"
    )
    [entry] = omadigest_json("open")["entries"]
    told = f"{entry['headline']} {entry['detail']}"
    assert ("FAILED test_login: boom" in told, "PASSED" in told) == (True, False)
    assert omadigest_json("items")["items"][0]["body"].startswith("test_error_page")


def test_an_unknown_category_is_kept_with_a_warning(daemon):
    done = omadigest("push", "Nightly job", "--category", "fail")
    assert (done.returncode, done.stdout[:5]) == (0, "item_")
    assert "“fail” is no category" in done.stderr
    assert "failure" in done.stderr
    assert omadigest("push", "Nightly job", "--category", "failed").stderr == ""


def test_bad_arguments_get_plain_words(daemon):
    refusals = {
        "'--at': give a date and a time, such as": ("push", "a", "--at", "14:30"),
        "not valid UTF-8": ("settings", "set", "names", "caf\udce9"),
        '"paths" takes at most 16': (
            "settings",
            "set",
            "sources.calendar.paths",
            json.dumps([f"/{n}.ics" for n in range(17)]),
        ),
    }
    for words, arguments in refusals.items():
        done = omadigest(*arguments)
        assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_closed_standard_streams_give_no_traceback(daemon):
    def closing(stream, *arguments):
        command = [sys.executable, "-m", "omadigest", *arguments]
        return subprocess.run(
            command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: os.close(stream), check=False
        )

    assert "standard input is closed" in closing(0, "push", "a", "--body", "-").stderr
    assert closing(1, "items").stderr == "error: Standard output is closed.\n"
