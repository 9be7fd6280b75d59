"""Our streaming reader against another library's, on generated messages in both byte orders."""

import asyncio
from itertools import cycle

from hypothesis import given, settings
from hypothesis import strategies as st
from jeepney.low_level import Endianness, Header, HeaderFields, Message, MessageType, Parser

from omadigest.adapters.bus.frames import Frame, FrameReader
from omadigest.core import limits

WIDTHS = {"y": 8, "q": 16, "u": 32, "t": 64, "n": -16, "i": -32, "x": -64}
NUMBERS = {
    **{
        code: st.integers(0, 2**bits - 1) if bits > 0 else st.integers(-(2**~bits), 2**~bits - 1)
        for code, bits in WIDTHS.items()
    },
    "b": st.booleans(),
    "d": st.floats(allow_nan=False),
}
BASIC = {
    **NUMBERS,
    "s": st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12),
    "o": st.sampled_from(["/", "/a/bc"]),
    "g": st.sampled_from(["", "a{sv}"]),
}


@st.composite
def kinds(draw, depth=3):
    """A signature, and a strategy for pairs of a value as it is sent and as we keep it."""
    shape = draw(st.sampled_from(["basic", "array", "struct", "dict", "variant"] if depth else ["basic"]))
    if shape == "basic":
        code = draw(st.sampled_from(list(BASIC)))
        return code, BASIC[code].map(lambda value: (value, value))
    if shape == "struct":
        parts = draw(st.lists(kinds(depth - 1), min_size=1, max_size=3))
        return f"({''.join(code for code, _ in parts)})", st.tuples(*(each for _, each in parts)).map(apart)
    inner, pairs = draw(kinds(depth - 1))
    if shape == "variant":
        return "v", pairs.map(lambda pair: ((inner, pair[0]), pair[1]))
    if shape == "array":
        arrays = st.lists(pairs, max_size=3).map(apart)
        sent = bytes if inner == "y" else list
        return f"a{inner}", arrays.map(lambda pair: (sent(pair[0]), [] if inner in NUMBERS else pair[1]))
    key = draw(st.sampled_from(list(BASIC)))
    return f"a{{{key}{inner}}}", st.dictionaries(BASIC[key], pairs, max_size=3).map(
        lambda both: tuple({name: pair[side] for name, pair in both.items()} for side in (0, 1))
    )


def apart(pairs):
    return tuple(sent for sent, _ in pairs), [kept for _, kept in pairs]


@st.composite
def messages(draw):
    """The bytes of a message, and the body that we keep of it."""
    parts = draw(st.lists(kinds(), max_size=4))
    sent, kept = apart([draw(pairs) for _, pairs in parts])
    fields = {
        HeaderFields.path: "/a",
        HeaderFields.member: draw(st.sampled_from(["Notify", "AddNotification", "M"])),
        HeaderFields.signature: "".join(code for code, _ in parts),
    }
    optional = {
        HeaderFields.interface: st.just("org.example.Face"),
        HeaderFields.destination: st.sampled_from([":1.7", "org.example.Server"]),
        HeaderFields.sender: st.sampled_from([":1.2", ":1.2345"]),
        HeaderFields.reply_serial: st.integers(1, 2**32 - 1),
    }
    fields |= draw(st.fixed_dictionaries({}, optional=optional))
    order, kind = draw(st.sampled_from(Endianness)), draw(st.sampled_from(MessageType))
    header = Header(order, kind, 0, 1, 0, draw(st.integers(1, 2**32 - 1)), fields)
    return Message(header, sent).serialise(), kept


def read(data, count, sizes):
    """The frames in a stream that arrives in pieces of these sizes."""
    stream, sizes = memoryview(data), cycle(sizes)

    async def receive(most):
        nonlocal stream
        size = min(next(sizes), most)
        piece, stream = stream[:size], stream[size:]
        return bytes(piece)

    async def frames():
        reader = FrameReader(receive)
        return [await reader.frame() for _ in range(count)]

    return asyncio.run(frames())


def expected(data, body):
    (message,) = Parser().feed(data)
    header = message.header
    names = ("sender", "destination", "interface", "member", "signature")
    texts = (header.fields.get(HeaderFields[name], "") for name in names)
    reply_serial = header.fields.get(HeaderFields.reply_serial, 0)
    path = header.fields.get(HeaderFields.path, "")
    return Frame(header.message_type.value, header.serial, reply_serial, *texts, body, path)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(messages(), min_size=1, max_size=3), st.lists(st.integers(1, 400), min_size=1, max_size=4))
def test_any_message_reads_the_same_however_the_stream_is_cut(stream, sizes):
    frames = read(b"".join(data for data, _ in stream), len(stream), sizes)
    assert frames == [expected(data, body) for data, body in stream]


def test_what_follows_a_value_that_was_cut_is_still_read():
    long, many = "x" * (3 * limits.BUS_TEXT_BYTES + 1), ["ab"] * (limits.BUS_ARRAY + 9)
    fields = {HeaderFields.signature: "sasayxs"}
    for order in Endianness:
        header = Header(order, MessageType.signal, 0, 1, 0, 1, fields)
        data = Message(header, (long, many, bytes(100_001), -7, "end")).serialise()
        body = [long[: limits.BUS_TEXT_BYTES] + "…", many[: limits.BUS_ARRAY], [], -7, "end"]
        assert [frame.body for frame in read(data * 2, 2, [4093, 70_000])] == [body, body]
