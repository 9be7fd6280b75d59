import QtQuick
import QtQuick.Layouts

// How much of a limit is used.
Rectangle {
    id: meter

    required property string label
    required property real value
    required property real limit

    Layout.fillWidth: true
    implicitHeight: Theme.tiny
    radius: height / 2
    color: Theme.pressed
    Accessible.role: Accessible.ProgressBar
    Accessible.name: label
    Accessible.description: qsTr("%1 of %2").arg(value).arg(limit)

    Rectangle {
        width: meter.value > 0 ? Math.max(height, meter.width * Math.min(1, meter.value / meter.limit)) : 0
        height: meter.height
        radius: meter.radius
        color: Theme.accent
    }
}
