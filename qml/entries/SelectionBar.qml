import QtQuick
import QtQuick.Layouts
import Kit

// Takes the place of the line above the list while rows are selected.
RowLayout {
    id: bar

    required property Triage triage

    spacing: 2

    IconButton {
        iconName: "close"
        text: qsTr("Select none")
        key: qsTr("Esc")
        focusPolicy: Qt.NoFocus
        onClicked: bar.triage.selected = []
    }
    Label {
        text: qsTr("%1 selected").arg(bar.triage.selected.length)
        font: Theme.strong
        lines: 1
    }
    Action {
        text: qsTr("Not for me")
        onClicked: bar.triage.correct(bar.triage.selected, "not-for-me")
    }
    Action {
        id: snooze

        text: qsTr("Snooze")
        onClicked: bar.triage.snoozeWanted(bar.triage.selected, snooze)
    }
    Action {
        text: qsTr("Done")
        iconName: "check"
        onClicked: bar.triage.done(bar.triage.selected)
    }

    // The list keeps the focus, and has a key for each.
    component Action: Button {
        Layout.leftMargin: 2
        compact: true
        focusPolicy: Qt.NoFocus
        Accessible.description: qsTr("The selected entries")
    }
}
