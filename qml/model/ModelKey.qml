import QtQuick
import QtQuick.Layouts
import Kit

// A key goes into the keyring and is never shown again.
Section {
    id: section

    required property string url

    signal stored

    title: qsTr("Key")
    help: qsTr("Kept in the system keyring, and sent only to the address above. Local servers seldom need one.")

    Command {
        id: store

        method: "SetModelKey"
        quiet: true
        onSucceeded: {
            key.clear();
            Shell.toast(qsTr("Key stored"));
            section.stored();
        }
    }
    Command {
        id: forget

        method: "ForgetModelKey"
        onSucceeded: Shell.toast(qsTr("Key removed"))
    }

    Card {
        RowLayout {
            spacing: Theme.small

            TextField {
                id: key

                label: qsTr("API key")
                iconName: "key"
                placeholderText: qsTr("Paste a key")
                echoMode: TextInput.Password
                onAccepted: store.run({ key: text, url: section.url })
            }
            Button {
                enabled: key.text !== ""
                busy: store.busy
                text: qsTr("Store")
                onClicked: store.run({ key: key.text, url: section.url })
            }
            IconButton {
                iconName: "trash"
                text: qsTr("Remove the stored key")
                onClicked: forget.run({ url: section.url })
            }
        }
        Banner {
            kind: "error"
            text: store.error
        }
    }
}
