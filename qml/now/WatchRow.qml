import QtQuick
import Kit

ListRow {
    required property Api.WatchView row
    readonly property string next: ({ event: qsTr("Prep %1"), snooze: qsTr("Back %1") })[row.kind] ?? qsTr("Another look %1")

    // A snooze's reason is its entry's headline, which says more than the subject.
    text: row.kind === "snooze" ? row.reason : row.subject
    subtitle: Format.dotted([next.arg(Format.countdown(row.wake_at)), text !== row.reason && row.reason])
    subtitleLines: 2
    iconName: ({ event: "meeting", snooze: "snooze" })[row.kind] ?? "eye"
    tone: Theme.muted
    rightPadding: Theme.small
}
