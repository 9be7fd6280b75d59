import QtQuick

// A row that is one big switch.
ListRow {
    id: row

    property bool on: false

    signal switched(bool on)

    pressable: true
    Accessible.role: Accessible.CheckBox
    Accessible.checkable: true
    Accessible.checked: on
    Accessible.onToggleAction: click()
    onClicked: switched(!on)

    SwitchTrack {
        on: row.on
    }
}
