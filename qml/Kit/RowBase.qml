import QtQuick
import QtQuick.Layouts

// The frame of a row in a Group: the hairline above it, hover and focus. Give it a contentItem.
Pressable {
    id: row

    // A row that is not pressable still says `clicked`, so a handler has to check.
    property bool pressable: true
    property bool divided: y > 0

    Layout.fillWidth: true
    implicitWidth: Theme.bodySize * 10
    horizontalPadding: Theme.medium
    verticalPadding: Theme.small + 2
    hoverEnabled: pressable
    focusPolicy: pressable ? Qt.StrongFocus : Qt.NoFocus
    Accessible.role: pressable ? Accessible.Button : Accessible.ListItem

    background: Item {
        Divider {
            visible: row.divided
            x: Theme.medium
            width: parent.width - 2 * x
        }
        Rectangle {
            anchors.fill: parent
            anchors.margins: 3
            visible: row.pressable && (row.hovered || row.visualFocus)
            radius: Theme.cardRadius - 3
            color: row.down ? Theme.fill : Theme.hover
            border.color: Theme.accent
            border.width: row.visualFocus ? 2 : 0
        }
    }
}
