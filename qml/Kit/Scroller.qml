import QtQuick
import QtQuick.Templates as T

// Scrolls up and down, and keeps whatever has the keyboard's focus in view.
Flickable {
    id: view

    function scrollTo(position: real): void {
        contentY = Math.max(0, Math.min(position, contentHeight - height));
    }

    function holds(item: Item): bool {
        while (item && item !== contentItem)
            item = item.parent;
        return item !== null;
    }

    function reveal(item: Item): void {
        const top = item.mapToItem(contentItem, 0, 0).y - Theme.huge;
        const bottom = top + item.height + 2 * Theme.huge;
        scrollTo(Math.min(top, Math.max(contentY, bottom - height)));
    }

    clip: true
    contentWidth: width
    boundsBehavior: Flickable.StopAtBounds
    flickableDirection: Flickable.VerticalFlick
    acceptedButtons: Qt.NoButton
    pixelAligned: true
    Window.onActiveFocusItemChanged: {
        const item = Window.activeFocusItem;
        // Moving a control while the pointer is down on it would cancel the click.
        if (visible && holds(item) && ((item as T.Control)?.visualFocus ?? true))
            reveal(item);
    }

    T.ScrollBar.vertical: T.ScrollBar {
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
}
