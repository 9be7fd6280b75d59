pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Page {
    title: qsTr("Keyboard")
    spacing: Theme.medium

    KeyGroup {
        title: qsTr("In a list")

        Key { text: qsTr("Next, previous"); keys: ["J", "K"] }
        Key { text: qsTr("Go to it"); keys: [qsTr("Enter")] }
        Key { text: qsTr("Open in place"); keys: [qsTr("Space")] }
        Key { text: qsTr("Done"); keys: ["E"] }
        Key { text: qsTr("Snooze"); keys: ["S"] }
        Key { text: qsTr("Reopen"); keys: ["Shift+E"] }
        Key { text: qsTr("Reply"); keys: ["R"] }
        Key { text: qsTr("Rules and more"); keys: ["."] }
        Key { text: qsTr("Select"); keys: ["X"] }
        Key { text: qsTr("Select all"); keys: ["Ctrl+A"] }
        Key { text: qsTr("Filter"); keys: ["/"] }
        Key { text: qsTr("Undo"); keys: ["Z"] }
    }
    KeyGroup {
        title: qsTr("To correct an entry")

        Key { text: qsTr("Needs me"); keys: ["M"] }
        Key { text: qsTr("Not for me"); keys: ["N"] }
        Key { text: qsTr("Urgent"); keys: ["U"] }
        Key { text: qsTr("Can wait"); keys: ["W"] }
    }
    KeyGroup {
        title: qsTr("Anywhere")

        Key { text: qsTr("Digest now"); keys: ["Ctrl+N"] }
        Key { text: qsTr("Search"); keys: ["Ctrl+F"] }
        Key { text: qsTr("Tabs"); keys: ["Ctrl+1, 2, 3, R"] }
        Key { text: qsTr("Back, then hide"); keys: [qsTr("Esc")] }
        Key { text: qsTr("Close"); keys: ["Ctrl+W"] }
        Key { text: qsTr("These keys"); keys: ["?"] }
    }

    component KeyGroup: Section {
        default property alias keys: grid.data

        data: Card {
            GridLayout {
                id: grid

                columns: 2
                columnSpacing: Theme.huge
                rowSpacing: Theme.small + 2
                uniformCellWidths: true
            }
        }
    }
    component Key: RowLayout {
        id: key

        required property string text
        required property list<string> keys

        spacing: Theme.tiny

        Label {
            text: key.text
        }
        Repeater {
            model: key.keys

            Tag {
                required property string modelData

                text: modelData
                radius: Theme.tiny + 1
            }
        }
    }
}
