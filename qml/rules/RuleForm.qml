pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// A draft, field by field.
ColumnLayout {
    id: form

    required property Api.DraftView draft

    signal edited(var draft)

    function set(key: string, value: var): void {
        edited(RuleOptions.changed(draft.plain, key, value));
    }

    function setMatch(key: string, values: var): void {
        set("match", RuleOptions.changed(draft.plain.match, key, values));
    }

    function setWhen(key: string, value: var): void {
        set("when", RuleOptions.changed(draft.plain.when, key, value));
    }

    function spare(match: var): void {
        set("unless", [...draft.plain.unless ?? [], match]);
    }

    spacing: Theme.medium

    Query {
        method: "RuleNames"
        into: Api.RuleNames { id: known }
        live: false
    }
    Query {
        method: "Templates"
        into: Api.TemplateList { id: templates }
        live: false
    }

    Choice {
        label: qsTr("Action")
        options: RuleOptions.actions
        value: form.draft.action
        onChosen: action => form.edited(Object.assign({}, form.draft.plain, { action, template: action === "digest" ? form.draft.template || "general" : null }))
    }
    Field {
        visible: form.draft.action === "digest"
        label: qsTr("Template")

        Choice {
            label: qsTr("Template")
            options: templates.templates.map(template => ({ value: template.id, label: template.name }))
            value: form.draft.template
            onChosen: template => form.set("template", template)
        }
    }
    NameField {
        label: qsTr("From these apps")
        prompt: qsTr("Add an app")
        pickLabel: qsTr("Pick an app")
        seen: known.apps.map(app => app.id)
        seenLabels: known.apps.map(app => app.label)
        values: form.draft.match.apps
        onEdited: apps => form.setMatch("apps", apps)
    }
    NameField {
        label: qsTr("From these people")
        prompt: qsTr("Add a person")
        pickLabel: qsTr("Pick a person")
        seen: known.people
        values: form.draft.match.people
        onEdited: people => form.setMatch("people", people)
    }
    NameField {
        label: qsTr("In these channels")
        prompt: qsTr("Add a channel")
        pickLabel: qsTr("Pick a channel")
        seen: known.places
        values: form.draft.match.places
        onEdited: places => form.setMatch("places", places)
    }
    Field {
        label: qsTr("Only")

        ChipChoice {
            options: RuleOptions.flags
            values: RuleOptions.flags.map(flag => flag.value).filter(name => form.draft.match[name] === true)
            onEdited: chosen => {
                const name = [...chosen, ...values].find(name => chosen.includes(name) !== values.includes(name));
                form.setMatch(name, chosen.includes(name) || null);
            }
        }
    }
    Field {
        label: qsTr("Except")

        Choice {
            label: qsTr("Add an exception")
            text: label
            options: [
                ...RuleOptions.flags.map(flag => ({ value: { [flag.value]: true }, label: flag.label })),
                { value: { urgencies: ["critical"] }, label: qsTr("Critical ones") },
                ...known.people.map(name => ({ value: { people: [name] }, label: qsTr("From %1").arg(name) })),
                ...known.places.map(name => ({ value: { places: [name] }, label: qsTr("In %1").arg(name) }))
            ]
            onChosen: match => form.spare(match)
        }
    }
    Field {
        label: form.draft.when?.outside ? qsTr("Not on these days and hours") : qsTr("On these days and hours")

        ChipChoice {
            options: RuleOptions.days
            values: form.draft.when?.days ?? []
            onEdited: days => form.setWhen("days", days)
        }
        TextField {
            label: qsTr("Hours")
            iconName: "clock"
            placeholderText: qsTr("All day, or hours like 18:00-08:00")
            text: form.draft.when?.hours ?? ""
            onEditingFinished: if (text.trim() !== (form.draft.when?.hours ?? "")) form.setWhen("hours", text.trim())
        }
    }
    Field {
        label: qsTr("Ends")

        Choice {
            label: qsTr("Ends")
            text: form.draft.until ? Format.moment(form.draft.until) : qsTr("Never")
            options: [
                { value: 0, label: qsTr("Never") },
                { value: 1, label: qsTr("In an hour") },
                { value: 4, label: qsTr("In four hours") },
                { value: 24, label: qsTr("In a day") },
                { value: 168, label: qsTr("In a week") }
            ]
            onChosen: hours => form.set("until", hours ? new Date(Date.now() + hours * 3600000).toISOString() : null)
        }
    }
    Field {
        label: qsTr("Of these kinds")

        ChipChoice {
            options: RuleOptions.intents
            values: form.draft.match.intents
            onEdited: intents => form.setMatch("intents", intents)
        }
    }
    Field {
        label: qsTr("With this urgency")

        ChipChoice {
            options: RuleOptions.urgencies
            values: form.draft.match.urgencies
            onEdited: urgencies => form.setMatch("urgencies", urgencies)
        }
    }
    ChipField {
        label: qsTr("That say")
        prompt: qsTr("Add a word or phrase")
        placeholderText: values.length ? prompt : qsTr("Any words")
        values: form.draft.match.terms
        onEdited: terms => form.setMatch("terms", terms)
    }
    ChipField {
        label: qsTr("About")
        prompt: qsTr("Add a repository or ticket")
        placeholderText: qsTr("A repository or ticket, like acme/api or PAY-311")
        values: form.draft.match.entities
        onEdited: entities => form.setMatch("entities", entities)
    }
    Field {
        label: qsTr("From these sources")

        ChipChoice {
            options: RuleOptions.sources
            values: form.draft.match.sources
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
