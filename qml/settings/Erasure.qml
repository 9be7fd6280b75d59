pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// What a change would erase, a line for each kind.
ColumnLayout {
    id: list

    required property Api.ErasedCounts erased
    // Damaged databases.
    required property int files
    readonly property list<string> lines: [
        [erased.items, qsTr("%1 notification"), qsTr("%1 notifications")],
        [erased.entries, qsTr("%1 digest entry"), qsTr("%1 digest entries")],
        [erased.episodes, qsTr("%1 timeline event"), qsTr("%1 timeline events")],
        [erased.watches, qsTr("%1 watch"), qsTr("%1 watches")],
        [erased.people, qsTr("%1 person"), qsTr("%1 people")],
        [erased.corrections, qsTr("%1 correction"), qsTr("%1 corrections")],
        [files, qsTr("%1 damaged database that was set aside"), qsTr("%1 damaged databases that were set aside")]
    ].filter(kind => kind[0] > 0).map(kind => Format.count(kind[0], kind[1], kind[2]))

    spacing: Theme.tiny

    Repeater {
        model: list.lines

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
