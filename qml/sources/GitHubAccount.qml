import QtQuick
import QtQuick.Layouts
import Kit

Section {
    id: account

    required property string url
    required property Api.FeedView feed

    signal edited

    function save(): void {
        const saveToken = () => {
            account.edited();
            if (token.text.trim())
                setToken.run({ token: token.text }, () => {
                    token.clear();
                    Shell.toast(qsTr("The token is in your keyring"));
                });
        };
        // The token is kept for one site, so the address goes first.
        setUrl.run({ key: "sources.github.url", value: site.text }, saveToken);
    }

    title: qsTr("Account")

    Command {
        id: setUrl

        method: "SetSetting"
        quiet: true
    }
    Command {
        id: setToken

        method: "SetGithubToken"
        quiet: true
    }

    Group {
        visible: account.feed !== null

        FeedRow {
            text: account.feed?.name ?? ""
            feed: account.feed
        }
    }
    Card {
        Field {
            label: qsTr("Site")
            error: setUrl.error

            TextField {
                id: site

                label: qsTr("Site")
                text: account.url
                invalid: setUrl.error !== ""
                onAccepted: account.save()
            }
        }
        Field {
            label: qsTr("Token")
            help: qsTr("A classic token with the notifications scope, kept in your keyring. Without one, your gh login is used.")
            error: setToken.error

            TextField {
                id: token

                label: qsTr("Token")
                iconName: "key"
                placeholderText: qsTr("Paste a new token")
                echoMode: TextInput.Password
                invalid: setToken.error !== ""
                onAccepted: account.save()
            }
        }
        RowLayout {
            Layout.alignment: Qt.AlignRight
            spacing: Theme.small

            Button {
                text: qsTr("Delete token")
                flat: true
                danger: true
                onClicked: setToken.run({ token: "" }, () => Shell.toast(qsTr("No token is kept for this site")))
            }
            Button {
                text: qsTr("Save")
                primary: true
                enabled: token.text.trim() !== "" || site.text !== account.url
                busy: setUrl.busy || setToken.busy
                onClicked: account.save()
            }
        }
    }
}
