import QtQuick
import QtQuick.Layouts

// One delegate for each object in `rows`; a delegate declares `row`, as in `required property Api.WatchView row`.
// A refresh touches only the rows that changed, so focus and scrolling stay where they are.
// Rows are made as they near the viewport, so a long list opens as fast as a short one.
ColumnLayout {
    id: list

    property var rows: []
    property alias key: model.key
    // How many are made at a time.
    property int batch: 4
    property alias delegate: repeater.delegate
    readonly property int count: rows?.length ?? 0

    // The last row is made, and close to being seen.
    signal reachedEnd

    Layout.fillWidth: true
    spacing: 0
    onRowsChanged: own.sync()
    onVisibleChanged: growth.restart()
    Component.onCompleted: growth.restart()

    Repeater {
        id: repeater

        model: RowModel {
            id: model
        }
    }

    QtObject {
        id: own

        property int limit: 0
        readonly property Flickable view: {
            let item = list.parent;
            while (item && !(item instanceof Flickable))
                item = item.parent;
            return item as Flickable;
        }

        function focusedIndex(): int {
            let item = list.Window.activeFocusItem;
            while (item && item.parent !== list)
                item = item.parent;
            return item ? model.placed.findIndex((_, index) => repeater.itemAt(index) === item) : -1;
        }

        function sync(): void {
            const focused = focusedIndex();
            model.show(Array.from(list.rows ?? []).slice(0, Math.max(limit, list.batch)));
            if (focused >= 0 && focusedIndex() < 0)
                repeater.itemAt(Math.min(focused, model.count - 1))?.forceActiveFocus(Qt.TabFocusReason);
            growth.restart();
        }

        function grow(): void {
            if (!list.visible || !list.count || (view && list.mapToItem(view, 0, list.height).y > 1.5 * view.height))
                return;
            if (model.count >= list.count) {
                // Room for rows that arrive later, so that they do not push the last one out.
                limit = Math.max(limit, list.count + list.batch);
                list.reachedEnd();
                return;
            }
            limit = model.count + list.batch;
            sync();
        }
    }

    Timer {
        id: growth

        interval: 1
        onTriggered: own.grow()
    }

    Connections {
        target: own.view

        function onContentYChanged(): void {
            growth.start();
        }

        function onContentHeightChanged(): void {
            growth.start();
        }

        function onHeightChanged(): void {
            growth.start();
        }
    }
}
