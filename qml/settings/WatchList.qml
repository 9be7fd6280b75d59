pragma ComponentBehavior: Bound
import QtQuick
import Kit
import "../now"

Section {
    title: qsTr("Watches")
    count: list.count

    Query {
        id: ledger

        method: "Watches"
        into: Api.WatchList { id: known }
    }
    Command {
        id: restore

        method: "HideWatch"
    }
    Command {
        id: cancel

        method: "CancelWatch"
        onSucceeded: Shell.toast(qsTr("Watch cancelled"))
    }
    Group {
        ListRow {
            visible: list.count === 0
            text: qsTr("Nothing is being watched")
            subtitle: qsTr("Snoozed entries, coming meetings and held subjects wait here.")
            iconName: "eye"
            tone: Theme.muted
        }
        Rows {
            id: list

            visible: count > 0
            rows: known.watches

            delegate: WatchRow {
                id: watch

                IconButton {
                    visible: watch.row.hidden
                    iconName: "eye"
                    text: qsTr("Restore notice")
                    Accessible.description: watch.text
                    onClicked: restore.run({ id: watch.row.id, hidden: false })
                }
                IconButton {
                    iconName: "close"
                    text: qsTr("Cancel watch")
                    Accessible.description: watch.text
                    onClicked: cancel.run({ id: watch.row.id })
                }
            }
        }
    }
}
