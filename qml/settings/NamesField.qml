pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The user's names, with those on offer: the account's, and any that keeps being mentioned.
ColumnLayout {
    id: section

    required property Preferences preferences

    spacing: Theme.small

    Query {
        method: "NameOffers"
        into: Api.NameOffers { id: heard }
    }

    Card {
        SettingWords {
            id: names

            preferences: section.preferences
            key: "names"
            label: qsTr("Your names")
            help: values.length ? qsTr("A message that names you is taken to be for you.") : qsTr("Until you add one, your login name is used: %1.").arg(section.preferences.view.names.join(", "))
            prompt: qsTr("Add a name")
            placeholderText: qsTr("Add a name, nickname or handle")
        }
    }
    Group {
        visible: offers.count > 0

        Rows {
            id: offers

            rows: heard.offers

            delegate: ListRow {
                id: offer

                required property Api.NameOffer row

                text: row.name
                subtitle: Format.dotted([row.of_account && qsTr("From your account"), row.mentions && Format.count(row.mentions, qsTr("Named in %1 message"), qsTr("Named in %1 messages"))])
                iconName: row.mentions ? "mention" : "person"

                Button {
                    text: qsTr("That's me")
                    compact: true
                    Accessible.name: qsTr("I am %1").arg(offer.text)
                    onClicked: names.edited([...names.values, offer.text])
                }
            }
        }
    }
}
