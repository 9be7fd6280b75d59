pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// What opens under a row: the way to it, the corrections, then its sources or the reasons for it.
ColumnLayout {
    id: details

    required property Api.RowView row
    required property Triage triage
    property string showing: "sources"

    spacing: Theme.small

    ReplyField {
        visible: details.row.can_reply
        row: details.row
    }
    Corrections {
        showsKeys: true
        onChosen: verdict => details.triage.correct([details.row.id], verdict)
    }
    RowLayout {
        spacing: 2

        Segmented {
            Layout.fillWidth: false
            label: qsTr("Evidence")
            options: [{ value: "sources", label: qsTr("Sources") }, { value: "why", label: qsTr("Why this?") }]
            value: details.showing
            onChosen: value => details.showing = value
        }
        Item {
            Layout.fillWidth: true
            Layout.horizontalStretchFactor: 1
        }
        Button {
            visible: details.row.go.via !== "none"
            Layout.fillWidth: true
            Layout.horizontalStretchFactor: 100
            Layout.maximumWidth: Math.ceil(implicitWidth)
            // A long host loses its start, never the end that says whose it is.
            text: details.row.go.label
            elide: Text.ElideLeft
            font: Theme.label
            horizontalPadding: Theme.tiny
            flat: true
            compact: true
            onClicked: details.triage.go(details.row)
        }
        IconButton {
            id: more

            iconName: "more"
            text: qsTr("More actions")
            key: "."
            onClicked: details.triage.moreWanted(details.row, more)
        }
    }
    Citations {
        visible: details.showing === "sources"
        Layout.bottomMargin: Theme.medium
        entry: details.row.id
    }
    Reasons {
        visible: details.showing === "why"
        Layout.bottomMargin: Theme.medium
        entry: details.row.id
    }
}
