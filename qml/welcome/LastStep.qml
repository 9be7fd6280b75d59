import QtQuick
import Kit
import "../settings"

Step {
    id: step

    // Why the test notification failed, if it did.
    required property string trouble

    iconName: "completion"
    tone: Theme.success
    title: qsTr("Ready for a test?")
    text: qsTr("It sends a real notification, which then shows up in your list. Everything that you chose can be changed in Settings.")

    Group {
        LoginSwitch {}
    }
    Banner {
        kind: "error"
        text: step.trouble
    }
    Group {
        title: qsTr("In your list")

        ListRow {
            iconName: "check"
            tone: Theme.muted
            text: qsTr("Done clears an entry")
            subtitle: qsTr("Try it on the test. Press ? for every key.")
        }
        ListRow {
            iconName: "not-for-me"
            tone: Theme.muted
            text: qsTr("Not for me teaches it")
            subtitle: qsTr("Notifications like that one stop asking for you.")
        }
    }
}
