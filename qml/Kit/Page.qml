import QtQuick
import QtQuick.Layouts

// A page that is one scrolling column.
PageFrame {
    id: page

    property alias spacing: column.spacing
    readonly property alias view: view
    default property alias content: column.data

    // Moves the focus to the next or previous row, and scrolls when there is none.
    function stepRow(forward: bool): void {
        const start = Window.activeFocusItem;
        const top = item => item.mapToItem(column, 0, 0).y;
        const seen = new Set([start]);
        for (let item = start.nextItemInFocusChain(forward); !seen.has(item); item = item.nextItemInFocusChain(forward)) {
            seen.add(item);
            if (item instanceof RowBase && (!view.holds(start) || forward === top(item) > top(start))) {
                item.forceActiveFocus(Qt.TabFocusReason);
                return;
            }
        }
        view.scrollTo(view.contentY + (forward ? 1 : -1) * Theme.barHeight);
    }

    Keys.onDownPressed: stepRow(true)
    Keys.onUpPressed: stepRow(false)
    Keys.onPressed: event => {
        const pages = { [Qt.Key_PageDown]: 0.9, [Qt.Key_PageUp]: -0.9, [Qt.Key_End]: 1e6, [Qt.Key_Home]: -1e6 }[event.key];
        event.accepted = pages !== undefined;
        if (event.accepted)
            view.scrollTo(view.contentY + pages * view.height);
    }

    data: [
        Scroller {
            id: view

            anchors.fill: parent
            anchors.topMargin: page.contentTop
            contentHeight: page.ready ? column.implicitHeight + Theme.huge : 0

            // Queries among its children run only while it is visible, so it waits transparent instead.
            ColumnLayout {
                id: column

                x: Math.round((page.width - width) / 2)
                y: Theme.tiny
                width: page.columnWidth
                enabled: page.ready
                opacity: page.ready ? 1 : 0
                spacing: Theme.large + 2
            }
        },
        Divider {
            y: view.y
            width: page.width
            visible: view.contentY > 0
        }
    ]
}
