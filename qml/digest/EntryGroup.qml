pragma ComponentBehavior: Bound
import QtQuick
import Kit

Group {
    id: group

    required property var entries

    count: entries.length

    Rows {
        rows: group.entries
        delegate: EntryRow {}
    }
}
