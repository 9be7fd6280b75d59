"""The parsers that we wrote, on scrambled text. `scripts/fuzz` runs these again and again with new seeds.

Keep each find as an `@example` on its test.
"""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from omadigest.adapters.config import packaged
from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.replay.fixtures import parse_fixture
from omadigest.core.rules.known import Known
from omadigest.core.rules.phrases.parser import read_sentence
from omadigest.core.rules.phrases.tokens import Names
from omadigest.core.rules.previews import Draft, rule_from
from omadigest.core.text import tokens
from omadigest.core.text.cleaning import clean, visible
from omadigest.core.text.phrases import expand
from omadigest.core.times.events import event_time
from tests.support import traffic
from tests.support.world import START, World, packaged_config

SEED = int(os.environ.get("OMADIGEST_FUZZ_SEED", "0"))
RUN = settings(max_examples=1_500 if SEED else 60, deadline=None, database=None)

ODD = ["²", "٣", "３", "①", "½", "İ", "ß", "ﬁ", "\ud800", "\0", "\u202e", "\u200d", "\n", "9" * 30, "0", "-1"]
MARKUP = [
    "<", ">", "</", "/>", "<b>", "</b>", "<a ", "</a>", 'href="', "href=", "https://a.example/", "http://[",
    '"', "'", "<br>", "<p>", "<img ", "alt=x", "&", "&#", "&#x", ";", "&amp;", "&lt;", "&#27;", "&#xd800;",
    "&#0;", "&#9999999;", "\x1b", "[31m", "]0;", "\x07", "\r", " ", "x", "\U0001f3f4", "\U000e0067", "😀",
]  # fmt: skip
TIMES = [
    "PT", "CET",
    "2026-03-29", "2026-02-30", "0001-01-01", "9999-12-31", "T", "z", "+99:00", "-23:30", "utc", "utc+99",
    "gmt-24", "utc+23:59", "pst", "29/2", "31.4.", "24:00", "25:61", "2:30", "0:00", "12", ":", ".", "-", "/",
]  # fmt: skip
JSON = [
    '{"summary": "x"', ', "at": ', ', "id": ', ', "hints": {"urgency": ', ', "actions": ', ', "body": ',
    '{"items": [', '], "decisions": [', "{", "}", "[", "]", ",", "\n", "null", "true", "NaN", "1e999", "-1",
    "9" * 30, '"\\ud800"', '"2026-03-29T02:30:00"', '"0001-01-01T00:00:00+23:59"', '""', "\ufeff",
]  # fmt: skip
ZONES = [UTC, *map(ZoneInfo, ("Europe/Berlin", "Australia/Lord_Howe", "Pacific/Kiritimati"))]
# The eves of a change of the clocks, of a new year and of a leap day.
EVES = [datetime(*day, tzinfo=UTC).timestamp() for day in ((2026, 3, 28), (2026, 12, 31), (2028, 2, 28))]
SENTENCES = Path(__file__).parents[1] / "core/rules/sentences.txt"


def scrambled(*vocabularies, most=12):
    piece = st.one_of(*map(st.sampled_from, (*vocabularies, ODD)), st.text(max_size=3))
    return st.lists(st.tuples(piece, st.sampled_from([" ", ""])).map("".join), max_size=most).map("".join)


def time_words():
    documents = packaged.documents("languages/*.toml").values()
    return sorted({word for each in documents for words in each["time"].values() for word in expand(words)})


def rule_words():
    return sorted(
        {word for line in SENTENCES.read_text().splitlines() for word in line.split(" => ")[0].split()}
    )


@cache
def rule_names():
    return Names(packaged.vocabulary(), Known(packaged_config(), ()), START)


@seed(SEED)
@RUN
@given(scrambled(MARKUP, MARKUP[:12], most=20), st.integers(1, 80))
def test_markup_becomes_short_harmless_text(raw, limit):
    text = clean(raw, limit)
    assert len(text) <= limit
    assert not any(ord(sign) < 32 or 0x7F <= ord(sign) < 0xA0 for sign in text.replace("\n", ""))
    assert "\u202e" not in text.encode().decode()


@seed(SEED)
@RUN
@given(
    scrambled(time_words(), TIMES, [str(number) for number in range(61)], most=8),
    st.sampled_from(EVES),
    st.integers(0, 2 * limits.DAY),
    st.sampled_from(ZONES),
    st.booleans(),
)
def test_a_time_is_within_a_day_or_absent(raw, eve, later, zone, is_due):
    text, at = visible(raw), eve + later
    spoken = packaged.languages().spoken_in(tokens.split(tokens.fold(text)))
    found = event_time(text, spoken, at=at, zone=zone, is_due=is_due)
    assert found is None or abs(found - at) <= limits.EVENT_AHEAD


@seed(SEED)
@RUN
@given(
    st.sampled_from(["", "mute ", "hold ", "tell me right away when ", "priority "]), scrambled(rule_words())
)
def test_a_sentence_gives_a_rule_that_can_be_saved_or_a_reason(opening, rest):
    reading = read_sentence(opening + rest, rule_names())
    assert reading.action or reading.refusal
    if reading.action:
        with suppress(BadInputError):
            known = rule_names().known
            assert str(rule_from(reading.draft(Draft()), known.config, known.apps, START)).encode()


@seed(SEED)
@RUN
@given(scrambled(JSON, JSON[:6], JSON[8:], most=8))
def test_a_fixture_is_read_or_refused(text):
    with suppress(BadInputError):
        read = parse_fixture(text.encode(errors="surrogatepass"), UTC)
        assert len(read if isinstance(read, list) else read.items) <= text.count("{")


@seed(SEED)
@settings(RUN, max_examples=RUN.max_examples // 2)
@given(st.data(), st.lists(st.sampled_from(traffic.first(traffic.workdays(), 700)), min_size=1, max_size=2))
def test_a_garbled_popup_ends_in_a_digest_that_can_be_sent(data, popups):
    def garbled(text):
        start = data.draw(st.integers(0, len(text)))
        return text[:start] + data.draw(scrambled(MARKUP, TIMES, most=3)) + text[start + 1 :]

    world = World()
    items = [
        world.notify(each.app_name, garbled(each.summary), garbled(each.body), **each.hints)
        for each in popups
    ]
    digest = json.dumps(world.plus(), ensure_ascii=False).encode().decode()
    assert all(item.id in digest for item in items if item)
