import QtQuick

Rectangle {
    id: track

    required property bool on

    implicitWidth: 38
    implicitHeight: 22
    radius: height / 2
    color: on ? Theme.accent : Theme.fill
    border.color: on ? Theme.accent : Theme.outline

    Rectangle {
        x: track.on ? track.width - width - 3 : 5
        anchors.verticalCenter: parent.verticalCenter
        width: track.on ? 16 : 12
        height: width
        radius: width / 2
        color: track.on ? Theme.inverse : Theme.outline

        Behavior on x {
            enabled: Shell.shown

            NumberAnimation {
                duration: Theme.quick
                easing.type: Easing.OutCubic
            }
        }
    }
}
