import json
from datetime import UTC

import pytest

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.replay.fixtures import parse_fixture

LINES = [
    {
        "id": "a",
        "at": "2026-03-10T09:20:00Z",
        "app_name": "Slack",
        "summary": "é",
        "body": "x\u2028y",
        "extra": 1,
    },
    {"summary": "second", "body": None, "hints": {"urgency": 2, "image-data": [1, 2]}},
]
CLEAN = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in LINES)


def parse(text):
    return parse_fixture(text if isinstance(text, bytes) else text.encode(), UTC)


def test_lines_without_a_time_are_ten_seconds_apart_and_images_are_dropped():
    first, second = parse(CLEAN)
    assert (first.id, first.body, second.at - first.at, second.hints) == ("a", "x\u2028y", 10, {"urgency": 2})


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", "\n \n"),
        json.dumps(LINES, indent=2),
    ],
)
def test_a_file_saved_another_way_reads_the_same(variant):
    assert parse(variant) == parse(CLEAN)


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (b'{"summary": "cut', "line 4 is not valid JSON"),
        (b'{"summary": "x"', "line 4 is not valid JSON"),
        (b"hello", "line 4 is not valid JSON"),
        (b"7", "line 4 is not a JSON object"),
        (b'{"title": "x"}', "line 4 is not a notification"),
        (b'{"summary": ["x"]}', 'line 4, "summary"'),
        (b'{"summary": "x", "at": "tomorrow"}', 'line 4, "at"'),
        (b'{"summary": "x", "at": "9999-12-31T23:59:59Z"}', 'line 4, "at"'),
        (b'{"summary": "x", "id": "a"}', 'line 4 repeats the id "a"'),
        (b"[" * 100_000, "line 4 is nested deeper than the limit of 16"),
    ],
)
@pytest.mark.parametrize("after", [b"", b'\n{"summary": "fine"}\n'])
def test_a_bad_line_is_refused_by_its_number(bad, complaint, after):
    with pytest.raises(BadInputError, match=complaint):
        parse(CLEAN.encode() + b"\n" + bad + after)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_accents_survive_each_usual_encoding(encoding):
    [line] = parse('{"summary": "x", "body": "Café “€5”"}'.encode(encoding))
    assert line.body == "Café “€5”"


def test_the_size_and_count_limits():
    line = '{"summary": "x"}\n'
    assert len(parse(line * limits.FIXTURE_ITEMS)) == limits.FIXTURE_ITEMS
    assert len(parse(line.ljust(limits.FIXTURE_BYTES))) == 1
    decision = {"at": "2026-03-10T09:21:00Z", "action": "hold"}
    assert parse(json.dumps({"items": [], "decisions": [decision] * limits.FIXTURE_DECISIONS})).decisions
    for text, limit in (
        (line * (limits.FIXTURE_ITEMS + 1), "2,000"),
        (line.ljust(limits.FIXTURE_BYTES + 1), "1 MiB"),
        (json.dumps({"items": [], "decisions": [decision] * (limits.FIXTURE_DECISIONS + 1)}), "2,000"),
    ):
        with pytest.raises(BadInputError, match=limit):
            parse(text)
