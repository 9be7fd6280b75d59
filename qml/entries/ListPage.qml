pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// A page around a list of entries. `tools` is the line over it; `above` and `below` scroll with it.
PageFrame {
    id: page

    required property Api.RowList list
    property alias tools: toolRow.data
    property alias moreTools: endRow.data
    property alias above: aboveColumn.data
    property alias below: belowColumn.data
    property bool hasTools: true
    property bool filtering: false
    readonly property alias triage: handling
    readonly property alias view: rows

    function isIn(item: Item, holder: Item): bool {
        while (item && item !== holder)
            item = item.parent;
        return item !== null;
    }

    function reveal(item: Item): void {
        if (isIn(item, belowColumn) && belowColumn.y > rows.height)
            rows.positionViewAtEnd();
        const top = rows.contentY + item.mapToItem(rows, 0, 0).y - Theme.large;
        rows.scrollTo(Math.min(top, Math.max(rows.contentY, top + item.height + 2 * Theme.large - rows.height)));
    }

    // The next or previous row below the list, or else the list.
    function stepBelow(from: Item, forward: bool): void {
        let item = from.nextItemInFocusChain(forward);
        while (isIn(item, belowColumn) && !(item instanceof RowBase))
            item = item.nextItemInFocusChain(forward);
        if (isIn(item, belowColumn))
            item.forceActiveFocus(Qt.TabFocusReason);
        else if (forward)
            rows.scrollTo(rows.endY);
        else
            focusList();
    }

    function focusList(): void {
        rows.forceActiveFocus();
        rows.moveTo(rows.currentIndex >= 0 ? rows.currentIndex : rows.stopFrom(0, 1));
    }

    function startFilter(): void {
        filtering = true;
        handling.selected = [];
        field.forceActiveFocus();
        field.selectAll();
    }

    function endFilter(): void {
        filtering = false;
        field.clear();
        rows.forceActiveFocus();
    }

    // Escape takes back one thing at a time, and then leaves the page.
    function stepOut(): bool {
        if (handling.selected.length)
            handling.selected = [];
        else if (handling.expanded && hasTools)
            handling.expanded = "";
        else if (filtering)
            endFilter();
        else
            return false;
        return true;
    }

    function press(event: KeyEvent): bool {
        const focused = Window.activeFocusItem;
        const down = event.key === Qt.Key_Down || event.key === Qt.Key_J;
        const up = event.key === Qt.Key_Up || event.key === Qt.Key_K;
        if (event.key === Qt.Key_Escape)
            return stepOut();
        if (focused instanceof TextField && !down && !up)
            return false;
        rows.byKeyboard = true;
        if (event.text === "/" && hasTools)
            startFilter();
        else if (event.key === Qt.Key_Z && !event.isAutoRepeat && !(event.modifiers & Qt.ShiftModifier))
            Responses.undo();
        else if (rows.activeFocus)
            return keys.press(event);
        else if ((down || up) && isIn(focused, belowColumn))
            stepBelow(focused, down);
        else if (down || up)
            focusList();
        else
            return false;
        return true;
    }

    contentTop: bar.y + bar.height
    Keys.onPressed: event => event.accepted = press(event)
    Window.onActiveFocusItemChanged: {
        const item = Window.activeFocusItem;
        // Moving a control while the pointer is down on it would cancel the click.
        if (visible && (item as Pressable)?.visualFocus && isIn(item, sheet))
            reveal(item);
    }

    Triage {
        id: handling

        list: page.list
        filter: field.text.trim()
        onFilterChanged: if (filter) rows.startOver()
    }
    ListKeys {
        id: keys

        view: rows
        triage: handling
        onPassedEnd: page.stepBelow(belowColumn, true)
    }

    Item {
        id: bar

        x: Math.round((page.width - width) / 2)
        y: page.title ? Theme.barHeight - Theme.small : 0
        width: Math.min(page.width - 2 * Theme.medium, Theme.pageWidth)
        height: page.hasTools ? Theme.controlHeight + Theme.small : Theme.small

        RowLayout {
            width: bar.width
            visible: page.hasTools && !page.filtering && !selection.visible
            spacing: 0

            RowLayout {
                id: toolRow

                spacing: Theme.small
            }
            IconButton {
                iconName: "search"
                text: qsTr("Filter the list")
                key: "/"
                onClicked: page.startFilter()
            }
            RowLayout {
                id: endRow

                Layout.fillWidth: false
                spacing: 0
            }
        }
        RowLayout {
            width: bar.width
            visible: page.filtering && !selection.visible
            spacing: Theme.tiny

            TextField {
                id: field

                implicitHeight: Theme.controlHeight
                label: qsTr("Filter")
                placeholderText: qsTr("Filter by person, place, app or words")
                iconName: "search"
                onAccepted: {
                    rows.byKeyboard = true;
                    page.focusList();
                }
            }
            IconButton {
                iconName: "close"
                text: qsTr("End the filter")
                key: qsTr("Esc")
                onClicked: page.endFilter()
            }
        }
        SelectionBar {
            id: selection

            width: bar.width
            visible: handling.selected.length > 0
            triage: handling
        }
    }

    // What is above and below the rows lies over the list's margins. As its header and footer, Tab would reach both first.
    Rectangle {
        id: sheet

        readonly property Item view: rows

        anchors.fill: parent
        anchors.topMargin: page.contentTop
        // Queries in it run only while it is visible, so it waits transparent instead.
        opacity: page.ready ? 1 : 0
        color: Theme.surface
        clip: true

        ColumnLayout {
            id: aboveColumn

            x: bar.x
            y: rows.topY - rows.contentY + Theme.medium
            z: 1
            width: bar.width
            visible: !handling.filter
            spacing: Theme.small
        }
        EntryList {
            id: rows

            anchors.fill: parent
            focus: true
            triage: handling
            topMargin: aboveColumn.visible && aboveColumn.height > 0 ? aboveColumn.height + Theme.large : Theme.tiny
            below: (belowColumn.visible ? belowColumn.height : 0) + Theme.barHeight + Theme.huge
        }
        ColumnLayout {
            id: belowColumn

            x: bar.x
            y: rows.originY + rows.contentHeight - rows.contentY + Theme.medium
            width: bar.width
            visible: !handling.filter
            spacing: Theme.large
        }
        Placeholder {
            x: Theme.huge
            y: 3 * Theme.huge
            width: sheet.width - 2 * x
            visible: handling.filter !== "" && rows.count === 0
            iconName: "search"
            tone: Theme.muted
            title: qsTr("Nothing here matches")
            text: qsTr("Ctrl+F searches the whole timeline.")
        }
        Button {
            anchors.horizontalCenter: parent.horizontalCenter
            y: Theme.small
            z: 2
            visible: rows.shifted
            text: qsTr("New above")
            iconName: "up"
            font: Theme.label
            primary: true
            compact: true
            focusPolicy: Qt.NoFocus
            onClicked: rows.showTop()
        }
        Divider {
            z: 2
            width: sheet.width
        }
    }
    EntryMenus {
        triage: handling
    }

    Connections {
        target: page.list

        function onPlainChanged(): void {
            rows.relist(true);
        }
    }
    Connections {
        target: page.query

        function onAnswered(): void {
            if (handling.leaving.length && !Responses.busy) {
                handling.leaving = [];
                rows.relist(false);
            }
            rows.wanted = "";
            rows.expectsChange = rows.expectsChange && Responses.busy;
        }
    }
    Connections {
        target: Responses

        // An action that fails changes nothing, and its rows must still come back.
        function onBusyChanged(): void {
            if (!Responses.busy)
                page.query?.refresh();
        }

        function onCameBack(entry: string): void {
            handling.leaving = [];
            rows.wanted = page.visible ? entry : "";
            rows.relist(true);
            page.query?.refresh();
        }
    }
}
