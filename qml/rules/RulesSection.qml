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
            deletion.rule = { id: rule.id, name: rule.name, mutes: rule.action === "ignore" };
            deletion.open();
        } else {
            move.run({ id: rule.id, position: index + (action === "up" ? 0 : 2) });
        }
    }

    title: qsTr("Rules")
    help: qsTr("Say what to mute, hold, raise or always let through. Where rules overlap, the one higher in the list wins.")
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
    Command {
        id: dismiss

        method: "DismissRuleSuggestion"
    }
    Dialog {
        id: deletion

        property var rule: ({ id: "", name: "" })

        title: qsTr("Delete this rule?")
        message: rule.mutes ? qsTr("%1. What it muted comes back, if it is still kept.").arg(rule.name) : rule.name
        acceptText: qsTr("Delete")
        danger: true
        onAccepted: remove.run({ id: rule.id })
    }

    RuleEditor {
        id: editor
    }
    ClosingOffer {}
    Rows {
        visible: count > 0
        rows: stored.result.suggestions ?? []
        spacing: Theme.small
        delegate: Banner {
            id: suggestion

            required property var row

            iconName: "rule"
            text: qsTr("One rule would replace %1 of your corrections: %2").arg(row.corrections.length).arg(row.label)

            Button {
                text: qsTr("Preview")
                compact: true
                onClicked: editor.start({ draft: suggestion.row.draft })
            }
            Button {
                text: qsTr("Not now")
                compact: true
                flat: true
                onClicked: dismiss.run({ id: suggestion.row.id })
            }
        }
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
