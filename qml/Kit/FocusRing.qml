import QtQuick

Rectangle {
    // Positive is outside the parent, negative inside.
    property int gap: 3

    anchors.fill: parent
    anchors.margins: -gap
    radius: Theme.radius + gap
    color: "transparent"
    border.color: Theme.accent
    border.width: 2
}
