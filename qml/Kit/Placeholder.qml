import QtQuick
import QtQuick.Layouts

// What stands in for content: nothing yet, nothing found, something wrong. Children go below the text.
ColumnLayout {
    id: placeholder

    required property string iconName
    required property string title
    property string text
    property color tone: Theme.accent

    Layout.fillWidth: true
    Layout.margins: Theme.huge
    spacing: Theme.small

    IconTile {
        Layout.alignment: Qt.AlignHCenter
        Layout.bottomMargin: Theme.tiny
        name: placeholder.iconName
        tone: placeholder.tone
        size: 52
    }
    Label {
        text: placeholder.title
        font: Theme.heading
        horizontalAlignment: Text.AlignHCenter
    }
    Label {
        visible: text !== ""
        Layout.bottomMargin: Theme.small
        text: placeholder.text
        muted: true
        horizontalAlignment: Text.AlignHCenter
    }
}
