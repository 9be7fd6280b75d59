pragma ComponentBehavior: Bound
import QtQuick
import Kit

Group {
    id: list

    required property Api.DigestPage history
    property int limit: 6

    visible: history.total > 0
    title: qsTr("Digests")

    Rows {
        rows: list.history.digests

        delegate: ListRow {
            id: summary

            required property Api.DigestSummary row

            text: row.title
            subtitle: Format.dotted([Format.moment(row.at), row.preview || Format.count(row.rest, qsTr("%1 notification"), qsTr("%1 notifications"))])
            subtitleLines: 1
            iconName: "digest"
            tone: row.unread ? Theme.accent : Theme.muted
            leads: true
            Accessible.description: (row.unread ? qsTr("Unread. ") : "") + subtitle
            onClicked: Shell.open("digest", { target: row.id })

            Rectangle {
                visible: summary.row.unread
                implicitWidth: Theme.small
                implicitHeight: Theme.small
                radius: width / 2
                color: Theme.accent
            }
        }
    }
    MoreRow {
        remaining: list.history.total - list.history.digests.length
        onClicked: list.limit += 30
    }
}
