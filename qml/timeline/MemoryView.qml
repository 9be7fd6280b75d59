pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// Memory's cover, newest first. A span opens into its two halves, which follow it, indented.
ColumnLayout {
    id: memory

    Query {
        id: cover

        method: "Memory"
        into: Api.SpanList { id: whole }
    }
    Component {
        id: branch

        ColumnLayout {
            id: node

            required property Api.SpanView row
            readonly property int depth: (parent as Level)?.depth ?? 0
            property bool open: false

            spacing: 0

            // It is live: a span keeps its id when part of it is erased, and that has to leave the screen.
            Query {
                id: zoom

                method: "Memory"
                args: ({ zoom: node.row.id })
                active: node.open
                into: Api.SpanList { id: halves }
            }
            SpanRow {
                row: node.row
                depth: node.depth
                open: node.open && zoom.loaded
                divided: node.y > 0 || depth > 0
                onClicked: node.open = pressable && !node.open
            }
            Level {
                visible: node.open
                spans: node.open ? halves.spans : []
                depth: node.depth + 1
                delegate: branch
            }
        }
    }
    Banner {
        kind: "error"
        text: cover.error
    }
    Group {
        visible: whole.spans.length > 0
        title: qsTr("All of memory")
        help: qsTr("Today in detail, older days in outline. A span opens into two.")

        Level {
            spans: whole.spans
            delegate: branch
        }
    }
    Placeholder {
        visible: cover.loaded && whole.spans.length === 0
        Layout.topMargin: 4 * Theme.huge
        iconName: "memory"
        title: qsTr("Memory is empty")
        text: qsTr("It fills as notifications arrive, and lasts up to 90 days.")
    }

    component Level: Rows {
        property list<Api.SpanView> spans
        property int depth: 0

        rows: Array.from(spans).sort((one, other) => Date.parse(other.end) - Date.parse(one.end))
    }
}
