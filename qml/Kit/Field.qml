import QtQuick
import QtQuick.Layouts

// A label above a control, and help or an error below it.
ColumnLayout {
    id: field

    required property string label
    property string help
    property string error
    default property alias content: slot.data

    Layout.fillWidth: true
    spacing: Theme.tiny + 2

    Label {
        text: field.label
        font: Theme.control
    }
    ColumnLayout {
        id: slot

        spacing: Theme.small
    }
    Caption {
        visible: text !== ""
        text: field.error || field.help
        color: field.error ? Theme.danger : Theme.muted
    }
}
