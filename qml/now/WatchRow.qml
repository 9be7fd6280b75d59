import QtQuick
import Kit

ListRow {
    required property var row
    readonly property var look: ({
            hold: { icon: "eye", next: qsTr("Another look %1") },
            event: { icon: "meeting", next: qsTr("Prep %1") },
            snooze: { icon: "snooze", next: qsTr("Back %1") }
        })[row.kind]

    text: row.subject
    subtitle: Format.dotted([look.next.arg(Format.countdown(row.wake_at)), row.reason])
    subtitleLines: 2
    iconName: look.icon
    tone: Theme.muted
    rightPadding: Theme.small
}
