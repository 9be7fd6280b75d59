pragma ComponentBehavior: Bound
import QtQuick
import Kit

// One entry by itself, unfolded. An alert's Open leads here.
Page {
    id: page

    required property string target
    readonly property string digest: shown.result.entries?.[0].digest ?? ""

    title: qsTr("Entry")
    query: shown

    Query {
        id: shown

        method: "Entry"
        args: ({ id: page.target })
    }
    Group {
        Rows {
            rows: shown.result.entries ?? []

            delegate: EntryRow {
                expanded: true
            }
        }
    }
    Group {
        visible: page.digest !== ""

        ListRow {
            text: qsTr("Show its digest")
            iconName: "digest"
            leads: true
            onClicked: Shell.open("digest", { target: page.digest })
        }
    }
}
