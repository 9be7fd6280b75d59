import QtQuick
import QtQuick.Layouts
import Kit

FocusScope {
    id: page

    property bool starting: false
    property string trouble

    focus: true

    Placeholder {
        anchors.centerIn: parent
        anchors.verticalCenterOffset: -Theme.huge
        width: Math.min(page.width - 3 * Theme.huge, Theme.pageWidth / 2)
        iconName: "power"
        tone: Theme.warning
        title: qsTr("OmaDigest is not running")
        text: qsTr("Your popups work as usual, but nothing is being digested. What was already kept is safe.")

        Button {
            Layout.alignment: Qt.AlignHCenter
            text: qsTr("Start OmaDigest")
            primary: true
            focus: true
            busy: page.starting
            onClicked: {
                page.starting = true;
                Shell.host.startDaemon();
            }
        }
        Banner {
            Layout.topMargin: Theme.medium
            kind: "error"
            text: page.starting ? "" : page.trouble || Daemon.link.trouble
        }
    }

    Connections {
        target: Shell.host

        function onStartEnded(trouble: string): void {
            page.starting = false;
            page.trouble = trouble;
        }
    }
}
