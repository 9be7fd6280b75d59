import QtQuick

// One of the icons in icons.svg.
Item {
    id: icon

    required property string name
    // A picture to show instead, from `Shell.host.appIcon`.
    property string source
    property color color: Theme.text
    property int size: Theme.iconSize

    implicitWidth: size
    implicitHeight: size

    Image {
        anchors.centerIn: parent
        width: icon.size
        height: icon.size
        sourceSize: Qt.size(icon.size, icon.size)
        source: icon.source || (icon.name ? `image://icon/${icon.name}/${String(icon.color).slice(-6)}` : "")
    }
}
