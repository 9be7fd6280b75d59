pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// A template's sections, in order.
Section {
    id: form

    required property TemplateDraft draft

    title: qsTr("Sections")
    help: qsTr("An entry goes to the first section that takes it, or else to the last.")
    actions: Button {
        text: qsTr("Add a section")
        flat: true
        compact: true
        onClicked: form.draft.spliceSections(form.draft.sectionCount - 1, 0, [{ title: qsTr("Section %1").arg(form.draft.sectionCount + 1) }])
    }

    Repeater {
        // A count, so that typing does not remake the cards and lose the focus.
        model: form.draft.sectionCount

        Card {
            id: card

            required property int index
            readonly property bool isLast: index === form.draft.sectionCount - 1

            function section(): var {
                return form.draft.section(index);
            }

            function change(values: var): void {
                form.draft.spliceSections(index, 1, [Object.assign({}, section(), values)]);
            }

            spacing: Theme.small

            RowLayout {
                spacing: Theme.tiny

                TextField {
                    label: qsTr("Title of section %1").arg(card.index + 1)
                    text: card.section().title
                    onTextEdited: card.change({ title: text })
                }
                IconButton {
                    iconName: "up"
                    text: qsTr("Move section %1 up").arg(card.index + 1)
                    enabled: card.index > 0
                    onClicked: form.draft.spliceSections(card.index - 1, 2, [card.section(), form.draft.section(card.index - 1)])
                }
                IconButton {
                    iconName: "trash"
                    text: qsTr("Remove section %1").arg(card.index + 1)
                    enabled: form.draft.sectionCount > 1
                    onClicked: form.draft.spliceSections(card.index, 1, [])
                }
            }
            Caption {
                visible: card.isLast
                text: qsTr("Takes everything else.")
            }
            Choice {
                visible: !card.isLast
                label: qsTr("What section %1 takes").arg(card.index + 1)
                options: [
                    { value: "any", label: qsTr("Any entry") },
                    { value: "needed", label: qsTr("What needs me") },
                    { value: "noted", label: qsTr("What does not need me") },
                    { value: "recalled", label: qsTr("What bears on an upcoming event") }
                ]
                value: card.section().recalled ? "recalled" : card.section().needs_you ? "needed" : card.section().needs_you === false ? "noted" : "any"
                onChosen: takes => card.change({ recalled: takes === "recalled", needs_you: { needed: true, noted: false }[takes] ?? null })
            }
            ChipChoice {
                visible: !card.isLast
                options: RuleOptions.intents
                values: Array.from(card.section().intents ?? [])
                onEdited: intents => card.change({ intents })
            }
        }
    }
}
