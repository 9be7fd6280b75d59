"""All that the manual shows exists, and docs/dbus.md shows all of the API."""

import re
from pathlib import Path
from typing import get_origin

import pytest

from omadigest.api.errors import ErrorCode
from omadigest.api.methods import METHODS
from omadigest.mcp.server import build_server
from tests.support.surface import arguments, commands, own_fields, within

ROOT = Path(__file__).parents[2]
DBUS = (ROOT / "docs/dbus.md").read_text()
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def rows(text):
    """Each row of a table by its name, with the code that each later cell begins with."""
    found = {}
    for name, cells in re.findall(r"^\| `(\w+)` \|(.*)\|$", text, re.MULTILINE):
        found[name] = ["".join(re.findall(r"^ `(.*?)`", cell)) for cell in cells.split("|")]
    return found


def section(text, heading):
    return text.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


SHAPES = rows(section(DBUS, "Shapes"))


def name_of(shape):
    name = shape.__name__.removesuffix("View")
    return name if name in SHAPES else ""


def spelled(shape):
    """Its fields. Those of a shape that has a row of its own are given by that one's name."""
    base = next((each for each in shape.__mro__[1:] if name_of(each)), None)
    inherited = {field.name for field in own_fields(base)} if base else ()
    parts = [name_of(base)] if base else []
    for field in own_fields(shape):
        if field.name in inherited:
            continue
        if (inner := within(field.type)) is None:
            parts.append(field.name)
            continue
        text = name_of(inner) or f"{{{spelled(inner)}}}"
        parts.append(f"{field.name}: [{text}]" if get_origin(field.type) is list else f"{field.name}: {text}")
    return ", ".join(parts)


def reachable(shape):
    inner = filter(None, (within(field.type) for field in own_fields(shape)))
    return {*shape.__mro__, *(each for kind in inner for each in reachable(kind))}


def test_each_method_has_its_row():
    assert rows(section(DBUS, "Methods")) == {
        name: [", ".join(arguments(call)), name_of(call.reply()) or spelled(call.reply())]
        for name, call in METHODS.items()
    }


def test_each_shape_has_its_fields():
    shapes = {shape for call in METHODS.values() for shape in reachable(call.reply()) if name_of(shape)}
    assert {name_of(shape): [spelled(shape)] for shape in shapes} == SHAPES


def test_each_error_code_has_its_row():
    assert list(rows(section(DBUS, "Errors"))) == list(ErrorCode)


async def test_each_mcp_tool_has_its_row():
    tools = {
        tool.name: ", ".join(
            name + ("" if name in tool.input_schema.get("required", ()) else "?")
            for name in tool.input_schema["properties"]
        )
        for tool in await build_server().list_tools()
    }
    documented = rows(section((ROOT / "docs/agents.md").read_text(), "MCP"))
    assert {name: cells[0] for name, cells in documented.items()} == tools


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_flags_on_a_page_exist(page):
    known, text = commands(), page.read_text()
    # What follows a pipe is another program's.
    lines = re.findall(r"(?:^|`)omadigest ((?:(?! \| [a-z]+ -)[^`#\n])*)", text, re.MULTILINE)
    quoted = re.findall(r"`([a-z]+ [^`\n]*--[^`\n]*)`", text)
    for line in [*lines, *(each for each in quoted if (each.split()[0],) in known)]:
        words, rest = (), line.split()
        while rest and (*words, rest[0]) in known:
            words += (rest.pop(0),)
        is_group = any(other[:-1] == words for other in known if other)
        assert not (is_group and rest and re.fullmatch(r"[a-z][a-z-]*", rest[0])), line
        # What follows an agent's program is that program's.
        if words != ("agent",):
            assert set(re.findall(r"--[a-z-]+", line)) <= known[words], line
    every_flag = set().union(*known.values())
    assert set(re.findall(r"`(--[a-z-]+)`", text)) <= every_flag


def test_the_table_of_commands_lists_each_one():
    table = section((ROOT / "docs/interfaces.md").read_text(), "Commands")
    firsts = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    listed = {name for cell in firsts for name in re.findall(r"(?:^|, )`([a-z]+)", cell)}
    assert listed == {words[0] for words in commands() if words}
