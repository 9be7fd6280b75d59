import QtQuick
import Kit

ListRow {
    required property var row
    readonly property var look: ({
            hold: { icon: "eye", next: qsTr("Another look %1") },
            event: { icon: "meeting", next: qsTr("Prep %1") },
            snooze: { icon: "snooze", next: qsTr("Back %1") }
        })[row.kind]

    // A snooze's reason is its entry's headline, which says more than the subject.
    text: row.kind === "snooze" ? row.reason : row.subject
    subtitle: Format.dotted([look.next.arg(Format.countdown(row.wake_at)), text !== row.reason && row.reason])
    subtitleLines: 2
    iconName: look.icon
    tone: Theme.muted
    rightPadding: Theme.small
}
