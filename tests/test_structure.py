"""The rules of the architecture that import-linter cannot check."""

import ast
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path

from omadigest.api.methods import METHODS
from omadigest.daemon.methods.base import HANDLERS

PACKAGE = Path(__file__).parents[1] / "omadigest"


@cache
def nodes():
    return [
        (path.relative_to(PACKAGE).as_posix(), node)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
    ]


def test_no_two_classes_share_a_name():
    names = Counter(node.name for _, node in nodes() if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_host_reaches_through_the_broker():
    reaches = [
        (path, node.attr)
        for path, node in nodes()
        if isinstance(node, ast.Attribute)
        and (node.attr == "state" or node.attr.startswith("_"))
        and ast.unparse(node.value).endswith("broker")
    ]
    # Views read the state, which also shows that the search finds such a use.
    assert {attribute for path, attribute in reaches if path.startswith("core/views/")} == {"state"}
    assert [path for path, _ in reaches if not path.startswith(("core/views/", "core/broker/"))] == []


def test_each_request_has_one_handler_which_returns_its_reply():
    import_module("omadigest.daemon.methods.all")
    handled = Counter((each.__annotations__["call"], each.__annotations__["return"]) for each in HANDLERS)
    assert handled == Counter((call, call.reply()) for call in METHODS.values())


def test_the_panel_has_few_untyped_properties():
    """qmllint checks nothing that is read from one."""
    sources = (path.read_text() for path in PACKAGE.with_name("qml").rglob("*.qml"))
    assert 0 < sum(source.count("property var ") for source in sources) <= 30
