import QtQuick
import QtQuick.Layouts

// A value that can be picked (`on`) or removed. It only says `clicked`; the page changes the value.
Pressable {
    id: chip

    property bool on: false
    property bool removable: false
    property string iconName: on && !removable ? "check" : ""

    readonly property color ink: on ? Theme.accent : Theme.text

    implicitHeight: Theme.controlHeight - Theme.tiny
    horizontalPadding: Theme.small + 2
    Accessible.name: removable ? qsTr("Remove %1").arg(text) : text
    Accessible.role: removable ? Accessible.Button : Accessible.CheckBox
    Accessible.checked: on

    contentItem: RowLayout {
        spacing: Theme.tiny

        Icon {
            visible: name !== ""
            name: chip.iconName
            color: chip.ink
            size: Theme.bodySize + 1
        }
        Label {
            Layout.maximumWidth: Theme.bodySize * 20
            text: chip.text
            font: Theme.caption
            color: chip.ink
            lines: 1
            Accessible.ignored: true
        }
        Icon {
            visible: chip.removable
            name: chip.removable ? "close" : ""
            color: chip.hovered ? chip.ink : Theme.muted
            size: Theme.bodySize
        }
    }

    background: Rectangle {
        radius: height / 2
        color: chip.on ? Theme.wash(Theme.accent) : chip.hovered ? Theme.pressed : Theme.fill

        FocusRing {
            visible: chip.visualFocus
            radius: height / 2
        }
    }
}
