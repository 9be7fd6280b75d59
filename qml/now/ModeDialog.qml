pragma ComponentBehavior: Bound
import QtQuick
import Kit

// Asks before a notification server's settings are changed, and tells what a quiet mode does on this desktop.
Dialog {
    id: dialog

    required property Api.ModeView outcome

    signal consented

    title: outcome.needs_consent ? qsTr("Allow this change?") : outcome.mode === "focus" ? qsTr("Focus is on") : qsTr("Batch is on")
    message: outcome.needs_consent ? qsTr("To hold popups back, OmaDigest has to add to your notification server's settings. Yours stay in force, and uninstalling undoes it.") : ""
    acceptText: outcome.needs_consent ? qsTr("Allow") : ""
    rejectText: outcome.needs_consent ? qsTr("Cancel") : qsTr("Got it")
    Component.onCompleted: open()
    onAccepted: consented()

    Card {
        visible: dialog.outcome.needs_consent
        radius: Theme.radius
        color: Theme.hover

        Label {
            text: dialog.outcome.change
            font: Theme.mono
        }
    }
    Repeater {
        model: dialog.outcome.notes

        Label {
            required property string modelData

            text: modelData
            muted: true
        }
    }
}
