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

    title: qsTr("Behavior")
    query: settings
    spacing: Theme.huge

    Preferences {
        id: settings
    }

    Group {
        // Whoever comes with a rule to make sees its editor first.
        visible: !page.entry && !page.suggested

        PageLink {
            route: "quiet"
            iconName: "moon"
            tone: Theme.violet
            text: qsTr("Quiet and alerts")
            subtitle: qsTr("When quiet starts, and what gets through")
        }
        PageLink {
            route: "people"
            iconName: "person"
            tone: Theme.warning
            text: qsTr("People")
            subtitle: qsTr("Who writes, and who is a VIP or muted")
        }
        PageLink {
            route: "corrections"
            iconName: "edit"
            tone: Theme.teal
            text: qsTr("Corrections")
            subtitle: qsTr("What you have taught, and what it affects")
        }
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
                ChipField {
                    label: qsTr("Scheduled digests")
                    help: values.length ? qsTr("Whatever can wait is gathered at these times.") : qsTr("With no times, whatever can wait stays until you ask.")
                    prompt: qsTr("Add a time")
                    placeholderText: qsTr("Add a time, like 17:30")
                    values: settings.words("schedule")
                    onEdited: times => settings.set("schedule", [...times].sort((one, other) => one.padStart(5, "0").localeCompare(other.padStart(5, "0"))))
                }
            }
            NamesField {
                preferences: settings
            }
        }
    }
    Later {
        Calibration {}
    }
}
