pragma ComponentBehavior: Bound
import QtQuick
import Kit

// What OmaDigest has promised to come back to. Hiding a notice does not cancel its watch.
Group {
    id: group

    required property list<Api.WatchView> watches

    visible: notices.count > 0
    title: qsTr("Coming back to")

    Rows {
        id: notices

        rows: group.watches.filter(watch => !watch.hidden)

        delegate: WatchRow {
            id: notice

            IconButton {
                iconName: "eye-off"
                text: qsTr("Hide notice")
                Accessible.description: notice.text
                onClicked: hide.run({ id: notice.row.id })
            }
        }
    }
    Command {
        id: hide

        method: "HideWatch"
    }
}
