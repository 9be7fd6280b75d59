import QtQuick

Rectangle {
    property bool focused: false
    property bool invalid: false

    radius: Theme.radius
    color: Theme.surface
    border.width: focused ? 2 : 1
    border.color: invalid ? Theme.danger : focused ? Theme.accent : Qt.alpha(Theme.outline, 0.6)
}
