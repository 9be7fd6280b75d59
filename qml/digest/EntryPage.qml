import QtQuick
import Kit
import "../entries"

// One entry by itself, opened. An alert's Open leads here.
ListPage {
    id: page

    required property string target
    readonly property Api.RowView row: single.rows[0] ?? null

    title: qsTr("Entry")
    query: shown
    list: Api.RowList { id: single }
    hasTools: false
    Component.onCompleted: triage.removes = false
    onRowChanged: triage.expanded = row?.id ?? ""

    below: Group {
        visible: !!page.row?.digest

        ListRow {
            text: qsTr("Show its digest")
            iconName: "digest"
            leads: true
            onClicked: Shell.open("digest", { target: page.row.digest })
        }
    }

    Query {
        id: shown

        method: "Row"
        args: ({ id: page.target })
        into: single
    }
}
