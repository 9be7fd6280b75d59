import QtQuick
import QtQuick.Layouts
import Kit

// The last thing that happened, and perhaps a way to take it back. It waits while it is pointed at or focused.
Item {
    id: toast

    property string message
    property bool isError: false
    property string actionText
    property var action: null

    function act(): void {
        message = "";
        action();
    }

    visible: message !== ""
    anchors.horizontalCenter: parent.horizontalCenter
    anchors.bottom: parent.bottom
    anchors.bottomMargin: Theme.large
    width: Math.min(line.implicitWidth + line.x + Theme.small, parent.width - 2 * Theme.large, Theme.pageWidth)
    height: line.implicitHeight + 2 * line.y
    Accessible.role: Accessible.AlertMessage
    Accessible.name: message

    Floating {
        anchors.fill: parent
    }
    MouseArea {
        anchors.fill: parent
    }
    HoverHandler {
        id: pointer
    }
    RowLayout {
        id: line

        x: Theme.medium + 2
        y: Theme.small - 2
        width: toast.width - x - Theme.small
        spacing: Theme.tiny

        Icon {
            Layout.rightMargin: Theme.tiny
            name: toast.isError ? "warning" : "completion"
            color: toast.isError ? Theme.danger : Theme.success
        }
        Label {
            Layout.margins: Theme.tiny
            Layout.leftMargin: 0
            text: toast.message
            lines: 6
        }
        Button {
            id: button

            visible: toast.action !== null
            text: toast.actionText
            flat: true
            onClicked: toast.act()
        }
        IconButton {
            iconName: "close"
            text: qsTr("Dismiss")
            onClicked: toast.message = ""
        }
    }

    Timer {
        interval: toast.isError || toast.action ? 10000 : 4000
        running: toast.visible && !pointer.hovered && !button.activeFocus
        onTriggered: toast.message = ""
    }
    Shortcut {
        sequences: [StandardKey.Undo]
        enabled: toast.visible && toast.action !== null
        onActivated: toast.act()
    }
    Connections {
        target: Shell

        function onToasted(message: string, isError: bool, actionText: string, action: var): void {
            toast.message = "";
            toast.isError = isError;
            toast.actionText = actionText;
            toast.action = action;
            toast.message = message;
            toast.Accessible.announce(message);
        }
    }
}
