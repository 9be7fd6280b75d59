pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Section {
    id: section

    // Each is { name, feed }.
    required property var calendars
    required property var emails

    signal edited
    signal emailsEdited(var emails)

    function add(): void {
        if (location.text.trim())
            adding.run({ location: location.text }, () => location.clear());
    }

    title: qsTr("Calendars")

    Command {
        id: adding

        method: "AddCalendar"
        quiet: true
        onSucceeded: section.edited()
    }
    Command {
        id: removing

        method: "RemoveCalendar"
        onSucceeded: section.edited()
    }

    Group {
        visible: section.calendars.length > 0

        Rows {
            rows: section.calendars
            key: "name"

            delegate: FeedRow {
                id: calendar

                required property var row

                text: row.name
                feed: row.feed

                IconButton {
                    iconName: "trash"
                    text: qsTr("Remove %1").arg(calendar.row.name)
                    onClicked: removing.run({ name: calendar.row.name })
                }
            }
        }
    }
    Card {
        Field {
            label: qsTr("Add a calendar")
            help: qsTr("An .ics file, a folder of them, or an address. Addresses are kept in your keyring.")
            error: adding.error

            RowLayout {
                spacing: Theme.small

                TextField {
                    id: location

                    label: qsTr("Add a calendar")
                    placeholderText: qsTr("~/calendars or https://…")
                    invalid: adding.error !== ""
                    onAccepted: section.add()
                }
                Button {
                    text: qsTr("Add")
                    enabled: location.text.trim() !== ""
                    busy: adding.busy
                    onClicked: section.add()
                }
            }
        }
        ChipField {
            label: qsTr("Your mail addresses")
            help: qsTr("Events that you declined are left out.")
            prompt: qsTr("Your mail addresses")
            placeholderText: qsTr("Add an address")
            values: section.emails
            onEdited: values => section.emailsEdited(values)
        }
    }
}
