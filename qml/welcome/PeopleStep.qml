pragma ComponentBehavior: Bound
import QtQuick
import Kit
import "../sources"

Step {
    id: step

    readonly property int offered: 16
    readonly property list<string> vips: known.people.filter(person => person.tier === "vip").map(person => person.name)
    // The people who write most, each once. Picking one does not move it.
    readonly property list<string> names: {
        const people = known.people.filter(person => person.tier === "vip" || person.tier === "normal" && !person.automated).sort((one, other) => other.messages - one.messages || one.name.localeCompare(other.name));
        return [...new Set(people.map(person => person.name))].filter((name, place) => place < offered || vips.includes(name));
    }

    iconName: "star"
    tone: Theme.warning
    title: qsTr("Who matters most?")
    text: qsTr("What a VIP asks of you goes to the top of your list.")
    field: typed

    Query {
        method: "People"
        into: Api.PersonList { id: known }
    }
    Command {
        id: picking

        method: "SetPerson"
    }
    Command {
        id: adding

        method: "SetPerson"
        quiet: true
        onSucceeded: typed.text = ""
    }

    Card {
        visible: step.names.length > 0

        ChipChoice {
            options: step.names.map(name => ({ value: name, label: name }))
            values: step.vips
            onEdited: picked => {
                const name = step.names.find(each => picked.includes(each) !== step.vips.includes(each));
                picking.run({ name, tier: picked.includes(name) ? "vip" : "normal" });
            }
        }
    }
    Card {
        SubmitField {
            id: typed

            label: step.names.length ? qsTr("Somebody else") : qsTr("Nobody has written yet")
            inputName: qsTr("Name of a VIP")
            help: qsTr("It holds from their first message.")
            placeholderText: qsTr("A name, as their messages show it")
            buttonText: qsTr("Add")
            acceptable: text.trim() !== ""
            command: adding
            onSubmitted: if (acceptable) adding.run({ name: text, tier: "vip" })
        }
    }
}
