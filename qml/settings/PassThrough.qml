pragma ComponentBehavior: Bound
import QtQuick
import Kit

// What still appears during a quiet mode.
Section {
    id: section

    required property Preferences preferences

    Group {
        Kind { kind: "calls"; text: qsTr("Calls") }
        Kind { kind: "codes"; text: qsTr("Login codes") }
        Kind { kind: "prompts"; text: qsTr("Prompts that wait for an answer") }
        Kind { kind: "agents"; text: qsTr("Waiting coding agents") }
        Kind { kind: "levels"; text: qsTr("Volume, brightness and other feedback to keys") }
        Flag { key: "quiet.pass_alarms"; text: qsTr("Ringing alarms and timers") }
        Flag { key: "quiet.pass_power"; text: qsTr("Power about to give out") }
        Flag { key: "quiet.pass_critical"; text: qsTr("Critical popups of counted and ignored apps") }
    }
    Card {
        spacing: Theme.large

        SettingWords {
            preferences: section.preferences
            key: "quiet.always_people"
            label: qsTr("People who always come through")
            prompt: qsTr("Add a person")
            placeholderText: qsTr("Add a name, as their messages show it")
        }
        SettingWords {
            preferences: section.preferences
            key: "quiet.always_apps"
            label: qsTr("Apps that always come through")
            prompt: qsTr("Add an app")
        }
    }

    component Flag: SettingSwitch {
        preferences: section.preferences
    }

    component Kind: SwitchRow {
        id: row

        required property string kind
        readonly property list<string> passing: section.preferences.words("quiet.pass_through")

        on: passing.includes(kind)
        onSwitched: on => section.preferences.set("quiet.pass_through", on ? [...row.passing, row.kind] : [...row.passing].filter(other => other !== row.kind))
    }
}
