pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Page {
    id: page

    property string onlyTier
    readonly property string wanted: filter.text.trim()
    readonly property list<Api.PersonView> found: known.people.filter(person => person.name.toLowerCase().includes(wanted.toLowerCase()))
    // Not by tier, so that a row stays where it is when that is changed.
    readonly property list<Api.PersonView> shown: found.filter(person => !onlyTier || person.tier === onlyTier).sort((one, other) => other.messages - one.messages || one.name.localeCompare(other.name) || one.id.localeCompare(other.id))
    readonly property list<Option> tiers: [
        Option { value: "vip"; icon: "star"; label: qsTr("VIP"); help: qsTr("What they ask of you ranks first") },
        Option { value: "normal"; icon: "person"; label: qsTr("Normal"); help: qsTr("Judged by what they write") },
        Option { value: "muted"; icon: "not-for-me"; label: qsTr("Muted"); help: qsTr("Left out of what needs you") }
    ]

    title: qsTr("People")
    query: people
    spacing: Theme.small

    Query {
        id: people

        method: "People"
        into: Api.PersonList { id: known }
    }
    Command {
        id: setTier

        method: "SetPerson"
    }
    Command {
        id: forget

        method: "ForgetPerson"
    }
    Dialog {
        id: forgetting

        property string personId
        property string name

        title: qsTr("Forget %1?").arg(name)
        message: qsTr("Their line here goes, with how they are treated and your corrections of what they wrote. Their messages stay, and they are listed again if they write.")
        acceptText: qsTr("Forget")
        danger: true
        onAccepted: forget.run({ name: personId })
    }

    TextField {
        id: filter

        label: qsTr("Find or add a person")
        placeholderText: label
        iconName: "search"
    }
    Segmented {
        visible: page.found.length > 0
        label: qsTr("People to show")
        options: [{ value: "", label: qsTr("Everyone") }, { value: "vip", label: qsTr("VIPs") }, { value: "muted", label: qsTr("Muted people") }]
        value: page.onlyTier
        onChosen: tier => page.onlyTier = tier
    }
    Placeholder {
        visible: page.found.length > 0 && page.shown.length === 0
        iconName: page.onlyTier === "vip" ? "star" : "not-for-me"
        title: page.onlyTier === "vip" ? qsTr("No VIPs here") : qsTr("Nobody here is muted")
    }
    Group {
        visible: page.shown.length > 0

        Rows {
            rows: page.shown

            delegate: ListRow {
                id: person

                required property Api.PersonView row

                text: row.name
                subtitle: row.messages ? Format.dotted([row.apps.join(", "), Format.count(row.messages, qsTr("%1 message"), qsTr("%1 messages"))]) : qsTr("Has not written yet")
                subtitleLines: 1
                verticalPadding: Theme.small - 1
                rightPadding: Theme.small

                Choice {
                    Layout.preferredWidth: Theme.bodySize * 8.8
                    label: qsTr("How to treat %1").arg(person.text)
                    options: page.tiers
                    value: person.row.tier
                    Accessible.description: Format.dotted([text, person.subtitle])
                    onChosen: tier => setTier.run({ name: person.row.id, tier })
                }
                IconButton {
                    iconName: "trash"
                    text: qsTr("Forget %1").arg(person.text)
                    Accessible.description: person.subtitle
                    onClicked: {
                        forgetting.personId = person.row.id;
                        forgetting.name = person.text;
                        forgetting.open();
                    }
                }
            }
        }
    }
    Group {
        visible: page.wanted !== "" && page.found.length === 0

        ListRow {
            text: page.wanted
            subtitle: qsTr("Not seen yet. Your choice holds from their first message.")

            Choice {
                label: qsTr("How to treat %1").arg(page.wanted)
                options: page.tiers
                onChosen: tier => setTier.run({ name: page.wanted, tier })
            }
        }
    }
    Placeholder {
        visible: page.wanted === "" && page.found.length === 0
        iconName: "person"
        title: qsTr("Nobody has written yet")
        text: qsTr("Each person appears here with their first message. To mark one before that, type their name.")
    }
    Caption {
        visible: page.shown.length > 0
        Layout.margins: Theme.tiny
        text: qsTr("A person has one line for each app. Whoever you have not marked is forgotten after 90 days without a message.")
    }
}
