pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The entries that still need the user, a page at a time.
ColumnLayout {
    id: open

    required property string title
    // A digest whose entries are on screen already.
    property string outside
    property int limit: 5
    property alias actions: group.actions
    readonly property alias query: needing
    readonly property int total: needing.result.total ?? 0

    Layout.fillWidth: true

    Query {
        id: needing

        method: "Open"
        args: ({ limit: open.limit + 1, outside: open.outside })
    }
    Group {
        id: group

        visible: open.total > 0
        title: open.title
        count: open.total

        Rows {
            id: entries

            // "Show 1 more" would take as much room as the entry that it hides.
            rows: needing.result.entries?.slice(0, open.total > open.limit + 1 ? open.limit : open.total) ?? []

            delegate: EntryRow {
                detailLines: 1
            }
        }
        MoreRow {
            remaining: open.total - entries.count
            onClicked: open.limit += 25
        }
    }
}
