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
        LoginSwitch {
            iconName: "power"
        }
    }
    Banner {
        kind: "error"
        text: step.trouble
    }
}
