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

    Label {
        visible: dialog.outcome.needs_consent
        text: qsTr("The new lines do nothing until a quiet mode starts. Then one rule hides popups, and the others still show OmaDigest's alerts, calls, alarms and pairing prompts.")
        muted: true
    }
    Button {
        visible: dialog.outcome.needs_consent
        text: lines.visible ? qsTr("Hide the exact change") : qsTr("Show the exact change")
        iconName: lines.visible ? "up" : "down"
        flat: true
        compact: true
        onClicked: lines.visible = !lines.visible
    }
    Card {
        id: lines

        visible: false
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
