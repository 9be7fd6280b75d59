pragma ComponentBehavior: Bound
import QtQuick
import Kit
import "../settings"
import "../sources"

Step {
    iconName: "count"
    tone: Theme.success
    title: qsTr("Which apps are only counted?")
    text: qsTr("Their text is never kept, so a digest shows only how many came.")
    field: typed

    Query {
        method: "Privacy"
        into: Api.PrivacyView { id: privacy }
    }
    PrivacyChange {
        id: change

        onMade: typed.text = ""
    }

    Group {
        visible: apps.count > 0

        Rows {
            id: apps

            rows: privacy.apps.filter(app => app.mode !== "ignore")

            delegate: SwitchRow {
                id: app

                required property Api.AppPrivacy row

                text: row.label
                subtitle: Format.dotted([on ? qsTr("Only counted") : qsTr("Text is kept"), row.warning])
                verticalPadding: Theme.tiny + 2
                on: row.mode === "count"
                Accessible.name: qsTr("Only count %1").arg(text)
                onSwitched: on => change.ask(app.row.app, app.text, on ? "count" : "local")
            }
        }
    }
    Card {
        SubmitField {
            id: typed

            label: apps.count ? qsTr("Another app") : qsTr("No app has sent anything yet")
            inputName: qsTr("App to only count")
            help: qsTr("Private messengers and Firefox are counted from the start.")
            placeholderText: qsTr("An app's name, like Discord")
            buttonText: qsTr("Only count")
            acceptable: text.trim() !== ""
            onSubmitted: if (acceptable) change.ask(text.trim(), text.trim(), "count")
        }
    }
}
