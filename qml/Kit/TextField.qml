import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

T.TextField {
    id: field

    // Its accessible name. Field shows one above it.
    required property string label
    property string iconName
    property bool invalid: false

    Layout.fillWidth: true
    implicitWidth: Theme.bodySize * 8
    implicitHeight: Theme.controlHeight + 2
    leftPadding: Theme.small + 2 + (iconName ? Theme.iconSize + Theme.small : 0)
    rightPadding: Theme.small + 2
    verticalAlignment: TextInput.AlignVCenter
    font: Theme.body
    color: Theme.text
    selectionColor: Theme.accent
    selectedTextColor: Theme.inverse
    opacity: enabled ? 1 : Theme.disabled
    Accessible.name: label
    Accessible.description: placeholderText

    background: FieldFrame {
        focused: field.activeFocus
        invalid: field.invalid

        Icon {
            x: Theme.small + 2
            anchors.verticalCenter: parent.verticalCenter
            name: field.iconName
            color: Theme.muted
        }
        Label {
            x: field.leftPadding
            width: field.width - field.leftPadding - field.rightPadding
            anchors.verticalCenter: parent.verticalCenter
            visible: !field.length && !field.preeditText
            text: field.placeholderText
            muted: true
            lines: 1
            Accessible.ignored: true
        }
    }
}
