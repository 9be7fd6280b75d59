pragma ComponentBehavior: Bound
import QtQuick

// The background of what floats above a page. Its shadow is stacked rectangles, which need no shader.
Rectangle {
    id: sheet

    radius: Theme.cardRadius
    color: Theme.raised
    border.color: Theme.dark ? Qt.tint(Theme.raised, Theme.pressed) : Theme.line

    Repeater {
        model: 4

        Rectangle {
            required property int index
            readonly property int spread: 1 + 2 * index

            z: -1
            x: -spread
            y: index - spread + 1
            width: sheet.width + 2 * spread
            height: sheet.height + 2 * spread
            radius: sheet.radius + spread
            color: Theme.shadow
            opacity: 1 - index / 5
        }
    }
}
