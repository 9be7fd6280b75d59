pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// One out of `options`, a list of { value, label, icon?, help? }, in a menu.
Pressable {
    id: choice

    required property string label
    required property var options
    property var value
    readonly property int current: options.findIndex(option => option.value === value)

    signal chosen(var value)

    text: options[current]?.label ?? qsTr("Choose…")
    leftPadding: Theme.small + 2
    rightPadding: Theme.small
    Accessible.role: Accessible.ComboBox
    Accessible.name: label
    Accessible.description: text
    onClicked: menu.show()

    contentItem: RowLayout {
        spacing: Theme.small - 2

        Icon {
            visible: name !== ""
            name: choice.options[choice.current]?.icon ?? ""
            color: Theme.muted
        }
        Label {
            text: choice.text
            font: Theme.control
            lines: 1
            Accessible.ignored: true
        }
        Icon {
            name: "down"
            color: Theme.muted
            size: Theme.bodySize + 1
        }
    }

    background: Rectangle {
        radius: Theme.radius
        color: choice.hovered ? Theme.pressed : Theme.fill

        FocusRing {
            visible: choice.visualFocus
        }
    }

    Menu {
        id: menu

        options: choice.options
        value: choice.value
        onChosen: value => choice.chosen(value)
    }
}
