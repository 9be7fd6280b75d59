pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Kit

// The rows and their headings, with a cursor. Only those in view exist, and they are reused.
ListView {
    id: view

    required property Triage triage
    // Room for what the page has below the rows.
    property real below: 0
    readonly property Api.RowView current: (currentItem as EntryRow)?.row ?? null
    readonly property real topY: originY - topMargin
    readonly property real endY: originY + contentHeight + bottomMargin - height
    // Keys have been used since the window got the focus, so the cursor's row is being looked at.
    property bool byKeyboard: false
    // Something has arrived above, out of sight, so that the row in use could stay where it was.
    property bool shifted: false
    // The entry to put the cursor on when it is next listed.
    property string wanted
    // The next answer shows what the user has just done, which should be seen and not scrolled away.
    property bool expectsChange: false

    function scrollTo(position: real): void {
        cancelFlick();
        contentY = Math.max(topY, Math.min(position, endY));
        own.atTop = contentY <= topY;
    }

    function showTop(): void {
        own.slack = 0;
        positionViewAtBeginning();
        scrollTo(topY);
    }

    function isRow(line: QtObject): bool {
        return line?.objectName === "RowView";
    }

    function isStop(index: int): bool {
        return isRow(rows.placed[index]) || rows.placed[index]?.folds === true;
    }

    // The next row or folding heading from `index` on, or -1.
    function stopFrom(index: int, by: int): int {
        while (index >= 0 && index < count && !isStop(index))
            index += by;
        return index < count ? index : -1;
    }

    function indexOf(id: string): int {
        return rows.placed.findIndex(line => line.id === id);
    }

    function shownIds(): var {
        return rows.placed.filter(isRow).map(row => row.id);
    }

    function point(index: int): void {
        own.cursor = rows.placed[index]?.id ?? "";
        currentIndex = index;
    }

    function moveTo(index: int): void {
        if (index < 0)
            return;
        point(index);
        (currentItem as EntryRow)?.takeFocus();
        forceActiveFocus();
        showCursor();
    }

    function step(by: int): bool {
        const next = stopFrom(currentIndex + by, by);
        moveTo(next);
        return next >= 0;
    }

    function leap(rowCount: int): void {
        const index = Math.max(0, Math.min(currentIndex + rowCount, count - 1));
        moveTo(stopFrom(index, 1));
    }

    function showCursor(): void {
        if (currentIndex < 0)
            return;
        positionViewAtIndex(currentIndex, ListView.Contain);
        if (currentIndex <= stopFrom(0, 1) && topMargin + currentItem.y - originY + currentItem.height < height)
            return showTop();
        // Clear of the message that follows an action.
        const lowest = currentItem.y + currentItem.height + Theme.barHeight + Theme.medium - height;
        scrollTo(Math.min(currentItem.y, Math.max(contentY, lowest)));
    }

    function startOver(): void {
        own.cursor = "";
        byKeyboard = false;
        own.placeCursor();
        showTop();
    }

    // With `steady`, the row under the pointer, or else under the cursor, stays where it is on screen.
    function relist(steady: bool): void {
        const anchor = steady && !wanted && !(expectsChange && own.atTop) ? own.rowInUse() : null;
        const [id, offset, wasAtTop] = [anchor?.row.id, anchor ? anchor.y - contentY : 0, own.atTop];
        rows.show(triage.lines());
        forceLayout();
        own.placeCursor();
        if (anchor && indexOf(id) >= 0)
            own.hold(indexOf(id), offset, wasAtTop);
        else if (wasAtTop || (shifted && !rows.placed.some(isRow)))
            showTop();
        if (wanted && indexOf(wanted) >= 0) {
            point(indexOf(wanted));
            showCursor();
        }
        const shown = new Set(triage.selected.length ? shownIds() : []);
        triage.selected = triage.selected.filter(each => shown.has(each));
    }

    bottomMargin: below + own.slack
    reuseItems: true
    cacheBuffer: 0
    currentIndex: -1
    keyNavigationEnabled: false
    highlightFollowsCurrentItem: false
    boundsBehavior: Flickable.StopAtBounds
    acceptedButtons: Qt.NoButton
    pixelAligned: true
    Accessible.role: Accessible.List
    onMovementStarted: shifted = false
    onContentYChanged: if (moving || scrollBar.pressed) own.atTop = contentY <= topY
    onTopMarginChanged: Qt.callLater(own.keepTop)
    Window.onActiveChanged: byKeyboard = false

    model: RowModel {
        id: rows
    }
    delegate: DelegateChooser {
        role: "kind"

        DelegateChoice {
            roleValue: "ShelfView"

            ShelfRow {
                id: shelf

                required property int index

                width: view.width
                triage: view.triage
                isCursor: ListView.isCurrentItem && view.activeFocus
                onPressed: view.point(shelf.index)
                onUnfolding: makingRoom.restart()
            }
        }
        DelegateChoice {
            EntryRow {
                id: entry

                width: view.width
                triage: view.triage
                isCursor: ListView.isCurrentItem && view.activeFocus
                showsActions: hovered || (isCursor && view.byKeyboard)
                onPressed: view.point(entry.index)
                onGrew: if (ListView.isCurrentItem) growing.restart()
            }
        }
    }

    T.ScrollBar.vertical: ScrollBar {
        id: scrollBar
    }

    HoverHandler {
        id: pointer

        parent: view
        onHoveredChanged: if (!hovered && !view.byKeyboard && view.shifted) view.showTop()
    }
    // An opened row's sources come after it, and should not end up out of sight.
    Timer {
        id: growing

        interval: 30
        onTriggered: view.showCursor()
    }
    // Likewise the rows under a heading at the bottom of the window.
    Timer {
        id: makingRoom

        interval: 100
        onTriggered: if (view.currentItem) view.scrollTo(Math.max(view.contentY, view.currentItem.y - view.height / 2))
    }
    Connections {
        target: view.triage

        function onRearranged(): void {
            view.relist(false);
        }

        function onActed(ids: list<string>): void {
            const acting = new Set(ids);
            view.expectsChange = true;
            if (!acting.has(own.cursor))
                return;
            const stays = line => own.takesCursor(line) && !acting.has(line.id);
            const after = rows.placed.slice(view.currentIndex).find(stays);
            const next = after ?? (view.triage.removes ? rows.placed.slice(0, view.currentIndex).reverse().find(stays) : null);
            if (next)
                view.point(view.indexOf(next.id));
            if (view.byKeyboard)
                Qt.callLater(view.showCursor);
        }
    }

    QtObject {
        id: own

        // The id of the row or heading under the cursor.
        property string cursor
        // Lets a short list scroll, so that it too can hold a row in place.
        property real slack: 0
        property bool atTop: true

        function keepTop(): void {
            const row = rowInUse();
            if (atTop && row && view.contentY > view.topY)
                hold(row.index, row.y - view.contentY, true);
            else if (atTop)
                view.showTop();
        }

        function rowInUse(): EntryRow {
            const pointed = pointer.hovered ? view.itemAt(1, view.contentY + pointer.point.position.y) as EntryRow : null;
            const current = view.byKeyboard ? view.currentItem as EntryRow : null;
            return pointed ?? (current && current.y + current.height > view.contentY && current.y < view.contentY + view.height ? current : null);
        }

        function hold(index: int, offset: real, wasAtTop: bool): void {
            if (!view.itemAtIndex(index))
                view.positionViewAtIndex(index, ListView.Contain);
            const position = view.itemAtIndex(index).y - offset;
            if (position > view.topY)
                slack += Math.max(0, position - view.endY);
            if (position !== view.contentY || wasAtTop)
                view.scrollTo(position);
            view.shifted = !atTop && (view.shifted || wasAtTop);
        }

        // The cursor does not stray among the handled rows by itself, where the next key would do something else.
        function takesCursor(line: var): bool {
            return view.isRow(line) && (line.section !== "handled" || !view.triage.removes || view.triage.filter !== "");
        }

        // If its row has gone, the one that took its place.
        function placeCursor(): void {
            const same = view.indexOf(cursor);
            if (same >= 0)
                return view.point(same);
            const from = cursor ? Math.max(0, view.currentIndex) : 0;
            const row = rows.placed.slice(from).find(takesCursor) ?? rows.placed.slice(0, from).reverse().find(takesCursor);
            view.point(row ? view.indexOf(row.id) : -1);
        }

        onAtTopChanged: if (atTop) view.shifted = false
    }
}
