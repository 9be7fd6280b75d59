import QtQuick
import QtQuick.Layouts
import Kit

// A draft, field by field.
ColumnLayout {
    id: form

    required property var draft

    signal edited(var draft)

    function set(key: string, value: var): void {
        edited(RuleOptions.changed(draft, key, value));
    }

    function setMatch(key: string, values: var): void {
        set("match", RuleOptions.changed(draft.match, key, values));
    }

    spacing: Theme.medium

    Query {
        id: templates

        method: "Templates"
        live: false
    }

    Segmented {
        label: qsTr("Action")
        options: RuleOptions.actions
        value: form.draft.action
        onChosen: action => form.edited(Object.assign({}, form.draft, { action, template: action === "digest" ? form.draft.template ?? "general" : null }))
    }
    Field {
        visible: form.draft.action === "digest"
        label: qsTr("Template")

        Choice {
            label: qsTr("Template")
            options: (templates.result.templates ?? []).map(template => ({ value: template.id, label: template.name }))
            value: form.draft.template
            onChosen: template => form.set("template", template)
        }
    }
    ChipField {
        label: qsTr("From these apps")
        prompt: qsTr("Add an app")
        placeholderText: values.length ? prompt : qsTr("Any app")
        values: form.draft.match.apps ?? []
        onEdited: apps => form.setMatch("apps", apps)
    }
    Field {
        label: qsTr("Of these kinds")

        ChipChoice {
            options: RuleOptions.intents
            values: form.draft.match.intents ?? []
            onEdited: intents => form.setMatch("intents", intents)
        }
    }
    Field {
        label: qsTr("With this urgency")

        ChipChoice {
            options: RuleOptions.urgencies
            values: form.draft.match.urgencies ?? []
            onEdited: urgencies => form.setMatch("urgencies", urgencies)
        }
    }
    ChipField {
        label: qsTr("That say")
        prompt: qsTr("Add a word or phrase")
        placeholderText: values.length ? prompt : qsTr("Any words")
        values: form.draft.match.terms ?? []
        onEdited: terms => form.setMatch("terms", terms)
    }
    ChipField {
        label: qsTr("About")
        prompt: qsTr("Add a repository or ticket")
        placeholderText: qsTr("A repository or ticket, like acme/api or PAY-311")
        values: form.draft.match.entities ?? []
        onEdited: entities => form.setMatch("entities", entities)
    }
    Field {
        label: qsTr("From these sources")

        ChipChoice {
            options: RuleOptions.sources
            values: form.draft.match.sources ?? []
            onEdited: sources => form.setMatch("sources", sources)
        }
    }
    NumberField {
        label: qsTr("Priority")
        help: qsTr("From 0 to 100. Where rules overlap the higher wins, and on a tie the older.")
        value: form.draft.priority
        onEdited: priority => form.set("priority", priority)
    }
}
