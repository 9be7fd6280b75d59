pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// What a change would erase, a line for each kind.
ColumnLayout {
    id: list

    required property var erased

    spacing: Theme.tiny

    Repeater {
        model: [
            [list.erased.items, qsTr("%1 notification"), qsTr("%1 notifications")],
            [list.erased.entries, qsTr("%1 digest entry"), qsTr("%1 digest entries")],
            [list.erased.episodes, qsTr("%1 timeline event"), qsTr("%1 timeline events")],
            [list.erased.watches, qsTr("%1 watch"), qsTr("%1 watches")]
        ].filter(kind => kind[0] > 0).map(kind => Format.count(kind[0], kind[1], kind[2]))

        RowLayout {
            id: line

            required property string modelData

            spacing: Theme.small

            Icon {
                name: "trash"
                color: Theme.danger
            }
            Label {
                text: line.modelData
            }
        }
    }
}
