import QtQuick
import Kit

SwitchRow {
    iconName: "power"
    text: qsTr("Start at login")
    subtitle: login.notes.join(" ") || (login.on ? qsTr("In the tray, for your account only") : qsTr("Also adds OmaDigest to your app menu"))
    on: login.on
    onSwitched: on => {
        if (!change.busy)
            change.run({ on });
    }

    Query {
        id: current

        method: "LoginStart"
        into: Api.LoginStart { id: login }
    }
    Command {
        id: change

        method: "SetLoginStart"
        onSucceeded: current.refresh()
    }
}
