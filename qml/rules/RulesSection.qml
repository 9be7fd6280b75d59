pragma ComponentBehavior: Bound
import QtQuick
import Kit

// The rule editor, and the rules in the order in which they win.
Section {
    id: section

    // The entry that a new rule is made from, if any.
    property string entry
    // Or the suggested draft that it starts from, as JSON.
    property string suggested

    function act(action: string, rule: Api.RuleView, index: int): void {
        if (action === "edit") {
            editor.start({ replaces: rule.id });
        } else if (action === "delete") {
            deletion.rule = rule;
            deletion.open();
        } else {
            move.run({ id: rule.id, position: index + (action === "up" ? 0 : 2) });
        }
    }

    title: qsTr("Rules")
    help: qsTr("Say what to mute, hold, raise or always let through. Where rules overlap, the one higher in the list wins.")
    Component.onCompleted: if (entry || suggested) editor.start(entry ? { entry } : { draft: JSON.parse(suggested) })

    Query {
        method: "Rules"
        into: Api.RuleList { id: stored }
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

        property Api.RuleView rule: Api.RuleView {}

        title: qsTr("Delete this rule?")
        message: rule.action === "ignore" ? qsTr("%1. What it muted comes back, if it is still kept.").arg(rule.name) : rule.name
        acceptText: qsTr("Delete")
        danger: true
        onAccepted: remove.run({ id: rule.id })
    }

    RuleEditor {
        id: editor
    }
    ClosingOffer {}
    RuleSuggestions {
        opensEditor: false
        onChosen: draft => editor.start({ draft })
    }
    Card {
        visible: list.count > 0
        padding: 0

        Rows {
            id: list

            rows: stored.rules
            delegate: RuleRow {
                total: list.count
                onSwitched: on => enable.run({ id: row.id, enabled: on })
                onChosen: action => section.act(action, row, index)
            }
        }
    }
}
