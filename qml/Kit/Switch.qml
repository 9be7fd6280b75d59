import QtQuick

// Shows `on` and asks for the opposite, so it never disagrees with the daemon. `text` is its accessible name.
Pressable {
    id: control

    property bool on: false

    signal switched(bool on)

    implicitWidth: 38
    implicitHeight: 22
    Accessible.role: Accessible.CheckBox
    Accessible.checkable: true
    Accessible.checked: on
    Accessible.onToggleAction: click()
    onClicked: switched(!on)

    background: SwitchTrack {
        on: control.on

        FocusRing {
            visible: control.visualFocus
            radius: height / 2
        }
    }
}
