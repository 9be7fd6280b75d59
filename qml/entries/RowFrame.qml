import QtQuick
import Kit

// What is behind a row or a heading: hover, selection and the cursor.
Rectangle {
    property bool hovered: false
    property bool selected: false
    property bool isCursor: false

    radius: Theme.radius
    color: selected ? Theme.wash(Theme.accent) : hovered || isCursor ? Theme.hover : "transparent"
    border.color: Theme.accent
    border.width: isCursor ? 1 : 0
}
