pragma ComponentBehavior: Bound
import QtQuick
import Kit
import "../rules"

Page {
    id: page

    // The entry that a new rule is made from, if any.
    property string entry
    // Or the suggested draft that it starts from, as JSON.
    property string suggested
    readonly property var settings: current.result.settings ?? { names: [], schedule: [], paging_sites: [], quiet: {} }

    function set(key: string, value: var): void {
        save.run({ key, value });
    }

    title: qsTr("Behavior")
    query: current
    spacing: Theme.huge

    Query {
        id: current

        method: "Settings"
    }
    Command {
        id: save

        method: "SetSetting"
    }

    RulesSection {
        entry: page.entry
        suggested: page.suggested
    }

    WatchList {}

    Later {
        Section {
            title: qsTr("You and your day")

            Card {
                spacing: Theme.large

                ChipField {
                    label: qsTr("Scheduled digests")
                    help: page.settings.schedule.length ? qsTr("Whatever can wait is gathered at these times.") : qsTr("With no times, whatever can wait stays until you ask.")
                    prompt: qsTr("Add a time")
                    placeholderText: qsTr("Add a time, like 17:30")
                    values: page.settings.schedule
                    onEdited: times => page.set("schedule", times.sort((one, other) => one.padStart(5, "0").localeCompare(other.padStart(5, "0"))))
                }
                ChipField {
                    label: qsTr("Your names")
                    help: page.settings.names.length ? qsTr("A message that names you is taken to be for you.") : qsTr("Until you add one, your login name is used: %1.").arg(current.result.names?.join(", ") ?? "")
                    prompt: qsTr("Add a name")
                    placeholderText: qsTr("Add a name that people call you")
                    values: page.settings.names
                    onEdited: names => page.set("names", names)
                }
            }
        }
    }
    Later {
        AutomaticQuiet {}
    }
    Later {
        Interruptions {
            settings: page.settings
            onEdited: (key, value) => page.set(key, value)
        }
    }
    Later {
        Calibration {}
    }
}
