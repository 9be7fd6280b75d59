"""The types that pages bind to."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtQml import QQmlComponent, QQmlEngine, QQmlExpression, qmlContext
from shiboken6 import delete

ROOT = Path(__file__).parents[2]
PAGE = """
import QtQuick
import Kit
Item {
    property int made: 0
    property int changes: 0
    readonly property Api.EntryPage page: Api.EntryPage {
        onEntriesChanged: { changes++; rows.show(entries) }
    }
    readonly property Api.WhyView why: Api.WhyView {}
    readonly property Api.RuleView rule: Api.RuleView {}
    function shown() { return [...Array(list.count).keys()].map(i => list.itemAt(i).row.words).join(" ") }
    Repeater {
        id: list
        model: RowModel { id: rows }
        Item { required property Api.EntryView row; Component.onCompleted: made++ }
    }
}
"""


@pytest.fixture
def run(qapp):
    engine = QQmlEngine()
    engine.addImportPath(str(ROOT / "qml"))
    component = QQmlComponent(engine)
    component.setData(PAGE.encode(), QUrl())
    page = component.create()
    assert page, component.errorString()

    def evaluate(code):
        expression = QQmlExpression(qmlContext(page), page, code)
        value, _ = expression.evaluate()
        assert not expression.hasError(), expression.error().toString()
        return value

    yield evaluate
    delete(page)
    delete(engine)


def taking(**words):
    return f"page.take({json.dumps({'entries': [{'id': k, 'words': v} for k, v in words.items()]})})"


def test_the_types_are_those_of_the_api():
    script = runpy.run_path(str(ROOT / "scripts/make_qml_types.py"))
    assert script["FILE"].read_text() == script["source"](), "Run python scripts/make_qml_types.py"


def test_a_list_that_changes_keeps_its_rows(run):
    run(taking(a="one", b="two", c="three"))
    run("gc()")
    run(taking(d="four", c="three", a="ONE"))
    assert (run("shown()"), run("made"), run("changes")) == ("four three ONE", 4, 2)


def test_rows_outlast_a_garbage_collection(run):
    run('why.take({related: [{id: "a", summary: "kept"}], rule: {name: "too"}})')
    run("gc()")
    assert run("why.related[0].summary + why.rule.name") == "kepttoo"


def test_a_null_is_blank_and_an_unknown_field_is_left_out(run):
    run('page.take({total: 1, later: 1, entries: [{id: "a", digest: "d", apps: ["Mail"]}]})')
    run('page.take({entries: [{id: "a", digest: null}]})')
    assert run("JSON.stringify([page.total, page.entries[0].digest, page.entries[0].apps])") == '[0,"",[]]'


def test_a_part_is_null_only_if_the_daemon_says_so(run):
    run('why.take({rule: {name: "Mute"}}); why.take({rule: null}); rule.take({match: {}}); rule.take({})')
    assert run("why.rule === null && rule.match !== null")


def test_qmllint_finds_a_wrong_field_name(tmp_path):
    page = tmp_path / "Wrong.qml"
    page.write_text(
        "import QtQuick\nimport Kit\nItem { required property Api.EntryView row; objectName: row.wrods }\n"
    )
    lint = [Path(sys.executable).with_name("pyside6-qmllint"), "-I", ROOT / "qml", page]
    found = subprocess.run(lint, capture_output=True, text=True, check=False)
    assert 'Member "wrods" not found' in found.stdout + found.stderr
