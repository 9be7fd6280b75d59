import QtQuick
import Kit

Pressable {
    id: button

    required property bool done

    implicitWidth: Theme.controlHeight
    text: done ? qsTr("Reopen") : qsTr("Done")

    contentItem: Item {
        Rectangle {
            anchors.centerIn: parent
            width: Theme.iconSize + 7
            height: width
            radius: width / 2
            color: button.done ? Theme.success : button.hovered ? Theme.wash(Theme.success) : "transparent"
            border.color: button.done || button.hovered ? Theme.success : Theme.outline

            Icon {
                anchors.centerIn: parent
                name: "check"
                size: Theme.bodySize
                color: button.done ? Theme.inverse : button.hovered ? Theme.success : Theme.outline
            }
            FocusRing {
                visible: button.visualFocus
                radius: width / 2
            }
        }
    }

    Tip {
        text: button.text
        wanted: button.hovered || button.visualFocus
    }
}
