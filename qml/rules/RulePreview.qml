pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// What a draft would do: how it was read, what it matches, and which rules it runs into.
ColumnLayout {
    id: view

    required property var preview

    signal priorityWanted(int priority)

    spacing: Theme.small

    RowLayout {
        visible: !!view.preview.token
        spacing: Theme.medium

        IconTile {
            Layout.alignment: Qt.AlignTop
            name: RuleOptions.actionIcon(view.preview.draft?.action ?? "")
        }
        ColumnLayout {
            spacing: 2

            Label {
                text: view.preview.description ?? ""
                font: Theme.control
            }
            Caption {
                text: view.preview.match_count ? Format.count(view.preview.match_count, qsTr("Matches %1 notification now"), qsTr("Matches %1 notifications now")) : qsTr("Matches nothing yet")
                color: Theme.text
            }
            Examples {
                examples: view.preview.examples ?? []
            }
        }
    }
    Banner {
        // A sentence that has no action yet is only unfinished.
        kind: view.preview.draft?.action ? "error" : "info"
        text: view.preview.refusal ?? ""
    }
    Banner {
        kind: "warning"
        text: view.preview.unread_words?.length && !view.preview.stopped ? qsTr("Not understood: %1. The rule does not take this into account.").arg(view.preview.unread_words.join(" ")) : ""
    }
    Repeater {
        model: view.preview.notes ?? []

        Banner {
            required property string modelData

            text: modelData
        }
    }
    Rows {
        visible: count > 0
        rows: view.preview.conflicts ?? []
        key: "rule"
        spacing: Theme.small
        delegate: Banner {
            id: conflict

            required property var row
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
