pragma ComponentBehavior: Bound
import QtQuick
import Kit

// What appears on a row under the pointer or the cursor. Each has a key, so Tab passes them by.
Row {
    id: actions

    required property Api.RowView row
    required property Triage triage
    readonly property bool closed: row.section === "handled"
    readonly property bool away: closed || row.section === "snoozed"

    Action {
        visible: actions.row.go.via !== "none"
        iconName: "external"
        text: actions.row.go.label
        key: qsTr("Enter")
        onClicked: actions.triage.go(actions.row)
    }
    Action {
        visible: !actions.away && actions.row.section !== "none"
        iconName: "not-for-me"
        text: qsTr("Not for me")
        key: "N"
        onClicked: actions.triage.correct([actions.row.id], "not-for-me")
    }
    Action {
        visible: actions.row.section === "none"
        iconName: "assignment"
        text: qsTr("Needs me")
        key: "M"
        onClicked: actions.triage.correct([actions.row.id], "needs-me")
    }
    Action {
        id: snooze

        visible: !actions.closed
        iconName: "snooze"
        text: qsTr("Snooze")
        key: "S"
        onClicked: actions.triage.snoozeWanted([actions.row.id], snooze)
    }
    Action {
        visible: actions.away
        iconName: "undo"
        text: actions.closed ? qsTr("Reopen") : qsTr("End the snooze")
        key: "Shift+E"
        onClicked: actions.triage.reopen([actions.row.id])
    }
    Action {
        visible: !actions.closed
        iconName: "check"
        text: qsTr("Done")
        key: "E"
        tone: hovered ? Theme.success : Theme.muted
        onClicked: actions.triage.done([actions.row.id])
    }

    component Action: IconButton {
        implicitWidth: Theme.controlHeight - 5
        implicitHeight: implicitWidth
        focusPolicy: Qt.NoFocus
        Accessible.description: actions.row.headline
    }
}
