import QtQuick

// An icon on a wash of its colour, to lead a row.
Rectangle {
    id: tile

    required property string name
    property color tone: Theme.accent
    property int size: Theme.controlHeight

    implicitWidth: size
    implicitHeight: size
    radius: size * 0.29
    color: Theme.wash(tone)

    Icon {
        anchors.centerIn: parent
        name: tile.name
        color: tile.tone
        size: Math.round(tile.size * 0.58)
    }
}
