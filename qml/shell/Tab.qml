import QtQuick
import QtQuick.Layouts
import Kit

Pressable {
    id: tab

    required property bool current
    property int count: 0

    horizontalPadding: Theme.small + 2
    Accessible.role: Accessible.PageTab
    Accessible.selected: current

    contentItem: RowLayout {
        spacing: Theme.small - 2

        Label {
            text: tab.text
            font: Theme.strong
            muted: !tab.current && !tab.hovered
            lines: 1
            Accessible.ignored: true
        }
        Tag {
            visible: tab.count > 0
            text: tab.count > 99 ? "99+" : tab.count
            tone: Theme.accent
            solid: true
        }
    }

    background: Rectangle {
        radius: Theme.radius
        color: tab.current ? Theme.fill : tab.hovered ? Theme.hover : "transparent"

        FocusRing {
            visible: tab.visualFocus
            gap: 0
        }
    }
}
