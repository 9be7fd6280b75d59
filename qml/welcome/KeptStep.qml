import QtQuick
import Kit

Step {
    iconName: "now"
    title: qsTr("Welcome to OmaDigest")
    text: qsTr("It reads your notifications and tells you what needs you. Setting it up takes a minute, and any step can be skipped.")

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
}
