import QtQuick
import QtQuick.Layouts
import Kit

// The conditions under which a template is used.
ColumnLayout {
    id: form

    required property TemplateDraft draft

    spacing: Theme.medium

    Field {
        label: qsTr("On these occasions")

        ChipChoice {
            options: RuleOptions.triggers
            values: form.draft.fitWords("triggers")
            onEdited: triggers => form.draft.changeFit({ triggers })
        }
    }
    ChipField {
        label: qsTr("With something from these apps")
        prompt: qsTr("Add an app")
        placeholderText: values.length ? prompt : qsTr("Any app")
        values: form.draft.fitWords("apps")
        onEdited: apps => form.draft.changeFit({ apps })
    }
    Field {
        label: qsTr("With these kinds")

        ChipChoice {
            options: RuleOptions.intents
            values: form.draft.fitWords("intents")
            onEdited: intents => form.draft.changeFit(intents.length ? { intents } : { intents, min_intent_share: 0 })
        }
    }
    NumberField {
        visible: form.draft.fitWords("intents").length > 0
        label: qsTr("Their minimum share, in percent")
        value: Math.round(100 * form.draft.fitNumber("min_intent_share"))
        onEdited: percent => form.draft.changeFit({ min_intent_share: percent / 100 })
    }
    Field {
        label: qsTr("With something of this urgency")

        ChipChoice {
            options: RuleOptions.urgencies
            values: form.draft.fitWords("urgencies")
            onEdited: urgencies => form.draft.changeFit({ urgencies })
        }
    }
    Field {
        label: qsTr("While these sources are on")

        ChipChoice {
            options: RuleOptions.sources
            values: form.draft.fitWords("sources")
            onEdited: sources => form.draft.changeFit({ sources })
        }
    }
    RowLayout {
        spacing: Theme.medium
        uniformCellSizes: true

        NumberField {
            label: qsTr("Minimum items")
            most: 9999
            value: form.draft.fitNumber("min_items")
            onEdited: count => form.draft.changeFit({ min_items: count })
        }
        NumberField {
            label: qsTr("Minimum focus, in minutes")
            most: 9999
            value: form.draft.fitNumber("min_focus_minutes")
            onEdited: minutes => form.draft.changeFit({ min_focus_minutes: minutes })
        }
    }
}
