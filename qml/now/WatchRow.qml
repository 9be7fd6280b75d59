import QtQuick
import Kit

ListRow {
    required property var row

    text: row.subject
    subtitle: Format.dotted([Format.moment(row.wake_at), row.reason])
    subtitleLines: 2
    iconName: ({ hold: "eye", event: "meeting", snooze: "snooze" })[row.kind]
    tone: Theme.muted
    rightPadding: Theme.small
}
