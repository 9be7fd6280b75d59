pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// A scrolling column under a bar with Back, `title` and `actions`. A page with no title has no bar.
// Until `query` has answered it shows a loading state, and if that fails, the error.
FocusScope {
    id: page

    property string title
    property Query query: null
    property alias actions: actionRow.data
    property alias spacing: column.spacing
    readonly property alias view: view
    readonly property bool ready: query?.loaded ?? true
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

    Accessible.role: Accessible.Pane
    Accessible.name: title
    Keys.onDownPressed: stepRow(true)
    Keys.onUpPressed: stepRow(false)
    Keys.onPressed: event => {
        const pages = { [Qt.Key_PageDown]: 0.9, [Qt.Key_PageUp]: -0.9, [Qt.Key_End]: 1e6, [Qt.Key_Home]: -1e6 }[event.key];
        event.accepted = pages !== undefined;
        if (event.accepted)
            view.scrollTo(view.contentY + pages * view.height);
    }

    data: [
        RowLayout {
            id: bar

            x: column.x - Theme.tiny
            width: page.width - 2 * x
            height: visible ? Theme.barHeight : 0
            visible: page.title !== ""
            spacing: Theme.tiny

            IconButton {
                iconName: "back"
                text: qsTr("Back")
                tone: Theme.text
                onClicked: Shell.back()
            }
            Label {
                text: page.title
                font: Theme.heading
                lines: 1
                horizontalAlignment: Text.AlignLeft
                Accessible.role: Accessible.Heading
            }
            RowLayout {
                id: actionRow

                Layout.fillWidth: false
                Layout.rightMargin: Theme.tiny
                spacing: Theme.tiny
            }
        },
        Scroller {
            id: view

            anchors.fill: parent
            anchors.topMargin: page.title ? Theme.barHeight : 0
            contentHeight: page.ready ? column.implicitHeight + Theme.huge : 0

            // Queries among its children run only while it is visible, so it waits transparent instead.
            ColumnLayout {
                id: column

                x: Math.round((page.width - width) / 2)
                y: Theme.tiny
                width: Math.min(page.width - 2 * Theme.medium, Theme.pageWidth)
                enabled: page.ready
                opacity: page.ready ? 1 : 0
                spacing: Theme.large + 2
            }
        },
        Divider {
            y: view.y
            width: page.width
            visible: view.contentY > 0
        },
        Loader {
            x: (page.width - width) / 2
            y: view.y + (page.query?.error ? view.height / 5 : Theme.tiny)
            width: column.width - (page.query?.error ? 2 * Theme.huge : 0)
            active: !page.ready && (page.query.error !== "" || !patience.running)
            sourceComponent: page.query?.error ? failure : waiting
        },
        // An answer usually comes within a frame or two, and a skeleton that flashes looks broken.
        Timer {
            id: patience

            interval: 150
            running: true
        },
        Component {
            id: waiting

            Skeleton {}
        },
        Component {
            id: failure

            Placeholder {
                iconName: "warning"
                tone: Theme.danger
                title: qsTr("This could not be shown")
                text: page.query.error

                Button {
                    Layout.alignment: Qt.AlignHCenter
                    text: qsTr("Try again")
                    onClicked: page.query.refresh()
                }
            }
        }
    ]
}
