pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// What a draft would do: how it was read, what it matches, and which rules it runs into.
ColumnLayout {
    id: view

    required property Api.PreviewView preview

    signal edited(var draft)
    signal priorityWanted(int priority)

    spacing: Theme.small

    RowLayout {
        visible: !!view.preview.token
        spacing: Theme.medium

        IconTile {
            Layout.alignment: Qt.AlignTop
            name: RuleOptions.actionIcon(view.preview.draft.action)
        }
        ColumnLayout {
            spacing: 2

            Label {
                text: view.preview.description
                font: Theme.control
            }
            Caption {
                text: view.preview.effect
                color: Theme.text
            }
            Examples {
                examples: view.preview.examples
            }
        }
    }
    Flow {
        visible: chips.count > 0
        Layout.fillWidth: true
        spacing: Theme.small - 2

        Repeater {
            id: chips

            model: view.preview.chips

            Chip {
                required property Api.ChipView modelData

                text: modelData.label
                on: true
                removable: true
                onClicked: view.edited(modelData.without.plain)
            }
        }
    }
    Banner {
        // A sentence that has no action yet is only unfinished.
        kind: view.preview.draft.action ? "error" : "info"
        text: view.preview.refusal
    }
    Banner {
        kind: "warning"
        text: view.preview.unread_words.length && !view.preview.stopped ? qsTr("Not part of the rule: %1").arg(view.preview.unread_words.join(" ")) : ""
    }
    Repeater {
        model: view.preview.notes

        Banner {
            required property string modelData

            text: modelData
        }
    }
    Rows {
        visible: count > 0
        rows: view.preview.conflicts
        key: "rule"
        spacing: Theme.small
        delegate: Banner {
            id: conflict

            required property Api.ConflictView row
            readonly property bool wins: row.winner === "draft"

            kind: wins ? "info" : "warning"
            text: (wins ? qsTr("Overlaps with “%1”. This rule wins.") : qsTr("Overlaps with “%1”, which wins.")).arg(row.name)

            Button {
                visible: !conflict.wins && conflict.row.priority < 100
                text: qsTr("Let this win")
                compact: true
                onClicked: view.priorityWanted(conflict.row.priority + 1)
            }
        }
    }
}
