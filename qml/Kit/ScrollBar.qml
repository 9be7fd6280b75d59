import QtQuick
import QtQuick.Templates as T

T.ScrollBar {
    id: bar

    implicitWidth: 10
    padding: 3
    leftPadding: hovered || pressed ? 1 : 4
    minimumSize: 0.06
    visible: size < 1
    hoverEnabled: true
    Accessible.name: qsTr("Scroll")

    contentItem: Rectangle {
        radius: width / 2
        color: Theme.outline
        opacity: bar.hovered || bar.pressed ? 0.9 : 0.45
    }
}
