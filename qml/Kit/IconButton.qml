import QtQuick

// `text` is its tooltip and its accessible name.
Pressable {
    id: button

    required property string iconName
    // The key that does the same, for the tooltip.
    property string key
    property color tone: checked ? Theme.accent : hovered ? Theme.text : Theme.muted

    implicitWidth: Theme.controlHeight
    implicitHeight: Theme.controlHeight

    contentItem: Icon {
        name: button.iconName
        color: button.tone
    }

    background: Rectangle {
        radius: Theme.radius
        color: button.checked ? Theme.wash(Theme.accent) : button.down ? Theme.pressed : button.hovered ? Theme.fill : "transparent"

        FocusRing {
            visible: button.visualFocus
            gap: 0
        }
    }

    Tip {
        text: button.key ? `${button.text}  (${button.key})` : button.text
        wanted: button.hovered || button.visualFocus
    }
}
