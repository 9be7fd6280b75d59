pragma ComponentBehavior: Bound
import QtQuick
import Kit

Section {
    id: section

    required property list<string> names
    required property list<Api.FeedView> feeds
    required property list<string> emails

    signal edited
    signal emailsEdited(var emails)

    function add(): void {
        if (location.text.trim())
            adding.run({ location: location.text }, () => location.text = "");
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
        visible: section.names.length > 0

        Repeater {
            model: section.names

            delegate: FeedRow {
                id: calendar

                required property string modelData

                text: modelData
                feed: section.feeds.find(each => each.name === modelData) ?? null

                IconButton {
                    iconName: "trash"
                    text: qsTr("Remove %1").arg(calendar.text)
                    onClicked: removing.run({ name: calendar.text })
                }
            }
        }
    }
    Card {
        SubmitField {
            id: location

            label: qsTr("Add a calendar")
            help: qsTr("An .ics file, a folder of them, or an address. Addresses are kept in your keyring.")
            placeholderText: qsTr("~/calendars or https://…")
            buttonText: qsTr("Add")
            acceptable: text.trim() !== ""
            command: adding
            onSubmitted: section.add()
        }
        ChipField {
            label: qsTr("Your mail addresses")
            help: qsTr("Events that you declined are left out. With no address here, you are taken to be the one attendee who is in nearly every meeting.")
            prompt: qsTr("Your mail addresses")
            placeholderText: qsTr("Add an address")
            values: section.emails
            onEdited: values => section.emailsEdited(values)
        }
    }
}
