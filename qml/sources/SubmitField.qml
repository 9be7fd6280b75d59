import QtQuick
import QtQuick.Layouts
import Kit

// A line of text with the button that sends it. It shows how its quiet `command` is doing.
Field {
    id: field

    property Command command: null
    required property string buttonText
    required property bool acceptable
    property string inputName: label
    property alias text: input.text
    property alias placeholderText: input.placeholderText

    signal submitted

    error: command?.error ?? ""

    RowLayout {
        spacing: Theme.small

        TextField {
            id: input

            label: field.inputName
            invalid: field.error !== ""
            onAccepted: field.submitted()
        }
        Button {
            text: field.buttonText
            enabled: field.acceptable
            busy: field.command?.busy ?? false
            onClicked: field.submitted()
        }
    }
}
