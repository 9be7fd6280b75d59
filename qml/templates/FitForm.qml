import QtQuick
import QtQuick.Layouts
import Kit

// The conditions under which a template is used.
ColumnLayout {
    id: form

    required property var fit

    signal edited(var fit)

    function set(key: string, value: var): void {
        edited(RuleOptions.changed(fit, key, value));
    }

    spacing: Theme.medium

    Field {
        label: qsTr("On these occasions")

        ChipChoice {
            options: RuleOptions.triggers
            values: Array.from(form.fit.triggers ?? [])
            onEdited: triggers => form.set("triggers", triggers)
        }
    }
    ChipField {
        label: qsTr("With something from these apps")
        prompt: qsTr("Add an app")
        placeholderText: values.length ? prompt : qsTr("Any app")
        values: Array.from(form.fit.apps ?? [])
        onEdited: apps => form.set("apps", apps)
    }
    Field {
        label: qsTr("With these kinds")

        ChipChoice {
            options: RuleOptions.intents
            values: Array.from(form.fit.intents ?? [])
            onEdited: intents => form.edited(Object.assign({}, form.fit, { intents }, intents.length ? {} : { min_intent_share: 0 }))
        }
    }
    NumberField {
        visible: !!form.fit.intents?.length
        label: qsTr("Their minimum share, in percent")
        value: Math.round(100 * (form.fit.min_intent_share ?? 0))
        onEdited: percent => form.set("min_intent_share", percent / 100)
    }
    Field {
        label: qsTr("With something of this urgency")

        ChipChoice {
            options: RuleOptions.urgencies
            values: Array.from(form.fit.urgencies ?? [])
            onEdited: urgencies => form.set("urgencies", urgencies)
        }
    }
    Field {
        label: qsTr("While these sources are on")

        ChipChoice {
            options: RuleOptions.sources
            values: Array.from(form.fit.sources ?? [])
            onEdited: sources => form.set("sources", sources)
        }
    }
    RowLayout {
        spacing: Theme.medium
        uniformCellSizes: true

        NumberField {
            label: qsTr("Minimum items")
            most: 9999
            value: form.fit.min_items ?? 0
            onEdited: count => form.set("min_items", count)
        }
        NumberField {
            label: qsTr("Minimum focus, in minutes")
            most: 9999
            value: form.fit.min_focus_minutes ?? 0
            onEdited: minutes => form.set("min_focus_minutes", minutes)
        }
    }
}
