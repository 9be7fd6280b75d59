pragma ComponentBehavior: Bound
import QtQuick
import Kit

// The rule editor, and the rules in the order in which they win.
Section {
    id: section

    // The entry that a new rule is made from, if any.
    property string entry

    function act(action: string, rule: var, index: int): void {
        if (action === "edit") {
            editor.start({ replaces: rule.id });
        } else if (action === "delete") {
            deletion.rule = { id: rule.id, name: rule.name };
            deletion.open();
        } else {
            move.run({ id: rule.id, position: index + (action === "up" ? 0 : 2) });
        }
    }

    title: qsTr("Rules")
    help: qsTr("Say what to ignore, hold, put in a digest or alert you about. Where rules overlap, the one higher in the list wins.")
    Component.onCompleted: if (entry) editor.start({ entry })

    Query {
        id: stored

        method: "Rules"
    }
    Command {
        id: enable

        method: "EnableRule"
    }
    Command {
        id: move

        method: "MoveRule"
    }
    Command {
        id: remove

        method: "DeleteRule"
    }
    Dialog {
        id: deletion

        property var rule: ({ id: "", name: "" })

        title: qsTr("Delete this rule?")
        message: rule.name
        acceptText: qsTr("Delete")
        danger: true
        onAccepted: remove.run({ id: rule.id })
    }

    RuleEditor {
        id: editor
    }
    Card {
        visible: list.count > 0
        padding: 0

        Rows {
            id: list

            rows: stored.result.rules ?? []
            delegate: RuleRow {
                total: list.count
                onSwitched: on => enable.run({ id: row.id, enabled: on })
                onChosen: action => section.act(action, row, index)
            }
        }
    }
}
