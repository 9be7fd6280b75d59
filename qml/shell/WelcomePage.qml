import QtQuick
import QtQuick.Layouts
import Kit

// The first run, on one screen: what is kept, and that it stays here.
Page {
    id: page

    focus: true
    spacing: Theme.large

    ColumnLayout {
        Layout.topMargin: Math.max(Theme.large, (page.height - Theme.bodySize * 38) * 0.4)
        Layout.bottomMargin: Theme.tiny
        spacing: Theme.small - 2

        Rectangle {
            Layout.alignment: Qt.AlignHCenter
            Layout.bottomMargin: Theme.small
            implicitWidth: 56
            implicitHeight: 56
            radius: 15
            color: Theme.accent

            Icon {
                anchors.centerIn: parent
                name: "now"
                color: Theme.inverse
                size: 36
            }
        }
        Label {
            text: qsTr("Welcome to OmaDigest")
            font: Theme.title
            horizontalAlignment: Text.AlignHCenter
            Accessible.role: Accessible.Heading
        }
        Label {
            text: qsTr("It reads your notifications and tells you what needs you.")
            muted: true
            horizontalAlignment: Text.AlignHCenter
        }
    }

    Group {
        ListRow {
            iconName: "privacy"
            tone: Theme.success
            text: qsTr("Nothing leaves this machine")
            subtitle: qsTr("No account and no model are needed. Text goes elsewhere only for apps that you choose to share.")
        }
        ListRow {
            iconName: "data"
            text: qsTr("Notifications are kept for 7 days")
            subtitle: qsTr("Digests, with short quotes, stay for up to 90. You can delete everything at any time.")
        }
        ListRow {
            iconName: "lock"
            tone: Theme.violet
            text: qsTr("Private things stay unread")
            subtitle: qsTr("Password managers are ignored, private messengers are only counted, and login codes are masked.")
        }
        ListRow {
            iconName: "globe"
            tone: Theme.warning
            text: qsTr("Firefox is only counted at first")
            subtitle: qsTr("It does not say which site a notification is from, so you are asked before its text is kept.")
        }
    }

    RowLayout {
        Layout.alignment: Qt.AlignHCenter
        spacing: Theme.small

        Button {
            text: qsTr("Review privacy")
            onClicked: {
                Shell.open("privacy");
                welcomed.run({});
            }
        }
        Button {
            text: qsTr("Get started")
            primary: true
            focus: true
            onClicked: welcomed.run({})
        }
    }

    Command {
        id: welcomed

        method: "Welcomed"
    }
}
