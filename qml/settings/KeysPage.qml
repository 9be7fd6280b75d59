pragma ComponentBehavior: Bound
import QtQuick
import Kit

Page {
    title: qsTr("Keyboard")

    Group {
        title: qsTr("Anywhere")

        Key { text: qsTr("Digest now"); keys: "Ctrl+N" }
        Key { text: qsTr("Now, Timeline, Settings"); keys: "Ctrl+1, 2, 3" }
        Key { text: qsTr("Search"); keys: "Ctrl+F" }
        Key { text: qsTr("Undo"); keys: "Ctrl+Z" }
        Key { text: qsTr("Back, then hide"); keys: "Esc" }
        Key { text: qsTr("Close"); keys: "Ctrl+W" }
    }
    Group {
        title: qsTr("In a list")

        Key { text: qsTr("Next or previous row"); keys: qsTr("Down, Up") }
        Key { text: qsTr("Next control"); keys: "Tab" }
        Key { text: qsTr("Open or unfold"); keys: "Enter" }
        Key { text: qsTr("Mark an entry done"); keys: "Delete" }
    }

    component Key: ListRow {
        id: key

        required property string keys

        implicitHeight: Theme.controlHeight + Theme.small
        Accessible.description: keys

        Tag {
            text: key.keys
            radius: Theme.tiny + 1
        }
    }
}
