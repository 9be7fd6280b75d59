import QtQuick
import QtQuick.Layouts

// One delegate for each object in `rows`; a delegate declares `required property var row`.
// A refresh touches only the rows that changed, so focus and scrolling stay where they are.
// Rows are made as they near the viewport, so a long list opens as fast as a short one.
ColumnLayout {
    id: list

    property var rows: []
    property string key: "id"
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

        model: ListModel {
            id: model
        }
    }

    QtObject {
        id: own

        property int limit: 0
        property var keys: []
        property var contents: []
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
            return item ? keys.findIndex((_, index) => repeater.itemAt(index) === item) : -1;
        }

        function sync(): void {
            const wanted = Array.from(list.rows ?? []).slice(0, Math.max(limit, list.batch));
            const wantedKeys = wanted.map(row => row[list.key]);
            const focused = focusedIndex();
            const losesFocus = focused >= 0 && !wantedKeys.includes(keys[focused]);
            for (let index = keys.length - 1; index >= 0; index--) {
                if (!wantedKeys.includes(keys[index]))
                    remove(index);
            }
            wanted.forEach((row, index) => place(row, wantedKeys[index], index));
            while (keys.length > wanted.length)
                remove(keys.length - 1);
            if (losesFocus)
                repeater.itemAt(Math.min(focused, keys.length - 1))?.forceActiveFocus(Qt.TabFocusReason);
            growth.restart();
        }

        function remove(index: int): void {
            keys.splice(index, 1);
            contents.splice(index, 1);
            model.remove(index);
        }

        function place(row: var, key: var, index: int): void {
            const content = JSON.stringify(row);
            const from = keys.indexOf(key, index);
            if (from < 0) {
                keys.splice(index, 0, key);
                contents.splice(index, 0, content);
                model.insert(index, { row });
                return;
            }
            if (from !== index) {
                keys.splice(index, 0, ...keys.splice(from, 1));
                contents.splice(index, 0, ...contents.splice(from, 1));
                model.move(from, index, 1);
            }
            if (contents[index] !== content) {
                contents[index] = content;
                model.set(index, { row });
            }
        }

        function grow(): void {
            if (!list.visible || !list.count || (view && list.mapToItem(view, 0, list.height).y > 1.5 * view.height))
                return;
            if (keys.length >= list.count) {
                // Room for rows that arrive later, so that they do not push the last one out.
                limit = Math.max(limit, list.count + list.batch);
                list.reachedEnd();
                return;
            }
            limit = keys.length + list.batch;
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
