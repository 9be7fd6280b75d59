import QtQuick
import Kit

// Says, after the first mute, that its popups still show, and offers to close them.
Banner {
    iconName: "eye-off"
    text: RuleSaver.note

    Button {
        visible: RuleSaver.offersClosing
        text: qsTr("Close them")
        compact: true
        onClicked: RuleSaver.setting.run({ key: "quiet.close_muted", value: true }, () => RuleSaver.note = "")
    }
    Button {
        text: RuleSaver.offersClosing ? qsTr("No thanks") : qsTr("OK")
        compact: true
        flat: true
        onClicked: RuleSaver.note = ""
    }
}
