import QtQuick
import Kit

// A snooze's end, in the user's own words.
Dialog {
    id: dialog

    required property list<string> ids
    required property Triage triage

    title: qsTr("Snooze until")
    acceptText: qsTr("Snooze")
    acceptable: field.text.trim() !== ""
    Component.onCompleted: open()
    onOpened: field.forceActiveFocus()
    onAccepted: triage.snooze(ids, field.text)

    TextField {
        id: field

        label: dialog.title
        placeholderText: qsTr("friday 14:00, evening, 45m, 3d")
        onAccepted: if (dialog.acceptable) {
            dialog.close();
            dialog.accepted();
        }
    }
}
