import QtQuick
import QtQuick.Layouts
import Kit

// What gets through a quiet mode, what alerts may show, and clearing distractions.
ColumnLayout {
    id: section

    required property var settings

    signal edited(string key, var value)

    spacing: Theme.huge

    Section {
        title: qsTr("During Focus and Batch")
        help: qsTr("Popups are held, also those of ignored and counted apps. These still appear at once.")

        Banner {
            text: desktop.result.notes?.join(" ") ?? ""
        }
        Card {
            spacing: Theme.large

            ChipChoice {
                options: [
                    { value: "calls", label: qsTr("Calls") },
                    { value: "codes", label: qsTr("Login codes") },
                    { value: "prompts", label: qsTr("Prompts that wait") },
                    { value: "levels", label: qsTr("Feedback to keys") },
                    { value: "agents", label: qsTr("Waiting coding agents") }
                ]
                values: section.settings.quiet.pass_through ?? []
                onEdited: kinds => section.edited("quiet.pass_through", kinds)
            }
            SwitchRow {
                text: qsTr("Ringing alarms and timers")
                on: section.settings.quiet.pass_alarms ?? true
                onSwitched: on => section.edited("quiet.pass_alarms", on)
            }
            SwitchRow {
                text: qsTr("Power about to give out")
                on: section.settings.quiet.pass_power ?? true
                onSwitched: on => section.edited("quiet.pass_power", on)
            }
            SwitchRow {
                text: qsTr("Critical popups of counted and ignored apps")
                on: section.settings.quiet.pass_critical ?? true
                onSwitched: on => section.edited("quiet.pass_critical", on)
            }
            ChipField {
                label: qsTr("Apps that always come through")
                prompt: qsTr("Add an app")
                values: section.settings.quiet.always_apps ?? []
                onEdited: apps => section.edited("quiet.always_apps", apps)
            }
            ChipField {
                label: qsTr("People who always come through")
                prompt: qsTr("Add a person")
                placeholderText: qsTr("Add a name, as their messages show it")
                values: section.settings.quiet.always_people ?? []
                onEdited: people => section.edited("quiet.always_people", people)
            }
            ChipField {
                label: qsTr("Sites that may page you")
                help: qsTr("Their critical notifications interrupt. Well-known paging services already do.")
                prompt: qsTr("Add a site")
                placeholderText: qsTr("Add a site, like oncall.example.com")
                values: section.settings.paging_sites
                onEdited: sites => section.edited("paging_sites", sites)
            }
        }
    }

    Group {
        title: qsTr("On screen")

        SwitchRow {
            text: qsTr("Alert sound")
            subtitle: qsTr("Where your notification server plays sounds")
            on: section.settings.alert_sound ?? true
            onSwitched: on => section.edited("alert_sound", on)
        }
        SwitchRow {
            text: qsTr("Private alerts")
            subtitle: qsTr("Always leave all content out")
            on: section.settings.private_alerts ?? false
            onSwitched: on => section.edited("private_alerts", on)
        }
        SwitchRow {
            text: qsTr("Close muted popups")
            subtitle: qsTr("As they appear, where your notification server allows it")
            on: section.settings.quiet.close_muted ?? false
            onSwitched: on => section.edited("quiet.close_muted", on)
        }
        SwitchRow {
            text: qsTr("Private on a shared screen")
            subtitle: qsTr("Leave it out while the screen is cast, on Wayland")
            on: section.settings.private_sharing ?? true
            onSwitched: on => section.edited("private_sharing", on)
        }
        SwitchRow {
            text: qsTr("Clear distractions")
            subtitle: qsTr("Close promotions and nags when focus starts, and before an alert")
            on: section.settings.quiet.clear_distractions ?? false
            onSwitched: on => section.edited("quiet.clear_distractions", on)
        }
        ListRow {
            visible: section.settings.quiet.clear_distractions ?? false
            text: qsTr("What is on screen now")
            subtitle: qsTr("Each popup that is cleared shows in the timeline")

            Button {
                text: qsTr("Clear now")
                busy: sweep.busy
                onClicked: sweep.run({}, result => Shell.toast(Format.count(result.cleared, qsTr("%1 popup cleared"), qsTr("%1 popups cleared"))))
            }
        }
    }

    Query {
        id: desktop

        method: "Desktop"
    }
    Command {
        id: sweep

        method: "Sweep"
    }
}
