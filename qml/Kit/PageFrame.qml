pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// What every page has: a bar with Back, `title` and `actions`, unless it has no title.
// Until `query` has answered it shows a loading state, and if that fails, the error.
FocusScope {
    id: page

    property string title
    property Query query: null
    property alias actions: actionRow.data
    property real contentTop: title ? Theme.barHeight : 0
    readonly property bool ready: query?.loaded ?? true
    readonly property real columnWidth: Math.min(width - 2 * Theme.medium, Theme.pageWidth)

    Accessible.role: Accessible.Pane
    Accessible.name: title

    RowLayout {
        x: Math.round((page.width - page.columnWidth) / 2) - Theme.tiny
        width: page.width - 2 * x
        height: Theme.barHeight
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
    }
    Loader {
        x: (page.width - width) / 2
        y: page.contentTop + (page.query?.error ? (page.height - page.contentTop) / 5 : Theme.tiny)
        z: 1
        width: page.columnWidth - (page.query?.error ? 2 * Theme.huge : 0)
        active: !page.ready && (page.query.error !== "" || !patience.running)
        sourceComponent: page.query?.error ? failure : waiting
    }
    // An answer usually comes within a frame or two, and a skeleton that flashes looks broken.
    Timer {
        id: patience

        interval: 150
        running: true
    }
    Component {
        id: waiting

        Skeleton {}
    }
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
}
