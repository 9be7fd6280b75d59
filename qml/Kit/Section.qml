import QtQuick
import QtQuick.Layouts

// A heading, with optional help and actions, above its children.
ColumnLayout {
    id: section

    property string title
    property string help
    property int count: 0
    property alias actions: actionRow.data

    Layout.fillWidth: true
    spacing: Theme.small

    RowLayout {
        visible: section.title !== ""
        Layout.leftMargin: Theme.tiny
        spacing: Theme.small

        Label {
            Layout.maximumWidth: Math.ceil(implicitWidth)
            text: section.title
            font: Theme.strong
            lines: 1
            Accessible.role: Accessible.Heading
        }
        Caption {
            text: section.count || ""
        }
        RowLayout {
            id: actionRow

            Layout.fillWidth: false
            spacing: Theme.tiny
        }
    }
    Caption {
        visible: text !== ""
        Layout.topMargin: -Theme.tiny
        Layout.leftMargin: Theme.tiny
        Layout.rightMargin: Theme.tiny
        text: section.help
    }
}
