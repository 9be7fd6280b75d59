import QtQuick
import QtQuick.Templates as T

// Scrolls up and down, and keeps whatever has the keyboard's focus in view.
Flickable {
    id: view

    function within(position: real): real {
        return Math.max(0, Math.min(position, contentHeight - height));
    }

    function scrollTo(position: real): void {
        contentY = within(position);
    }

    function holds(item: Item): bool {
        while (item && item !== contentItem)
            item = item.parent;
        return item !== null;
    }

    // The nearest position from which the item can be seen. Of a tall one, that is its top.
    function positionFor(item: Item): real {
        const top = item.mapToItem(contentItem, 0, 0).y - Theme.large;
        const bottom = top + item.height + 2 * Theme.large;
        return within(Math.min(top, Math.max(contentY, bottom - height)));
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
            scrollTo(positionFor(item));
    }

    T.ScrollBar.vertical: ScrollBar {}
}
