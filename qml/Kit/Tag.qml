import QtQuick
import QtQuick.Layouts

// A small, read-only label on a wash: a state, a count.
Rectangle {
    id: tag

    required property string text
    property string iconName
    property color tone: Theme.muted
    property bool solid: false

    implicitWidth: Math.max(implicitHeight, face.implicitWidth + Theme.medium)
    implicitHeight: Theme.bodySize + 5
    radius: height / 2
    color: solid ? tone : Theme.wash(tone)

    RowLayout {
        id: face

        anchors.centerIn: parent
        spacing: 3

        Icon {
            visible: name !== ""
            name: tag.iconName
            color: label.color
            size: Theme.bodySize - 1
        }
        Label {
            id: label

            Layout.maximumWidth: Theme.bodySize * 20
            text: tag.text
            font: Theme.tag
            color: tag.solid ? Theme.inverse : tag.tone
            lines: 1
        }
    }
}
