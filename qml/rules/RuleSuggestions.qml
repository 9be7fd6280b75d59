pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The rules that would each replace several like corrections.
ColumnLayout {
    id: view

    property int limit: 3
    // Whether Preview opens the editor's page, as it must anywhere but there.
    property bool opensEditor: true

    signal chosen(var draft)

    visible: stored.suggestions.length > 0

    // A query runs only while its parent shows, and this waits for the answer before it does.
    Query {
        parent: view.parent
        method: "Rules"
        args: ({ only_suggestions: true })
        into: Api.RuleList { id: stored }
    }
    Command {
        id: dismiss

        method: "DismissRuleSuggestion"
    }
    Rows {
        rows: Array.from(stored.suggestions).slice(0, view.limit)
        spacing: Theme.small
        delegate: Banner {
            id: suggestion

            required property Api.ReadyView row

            iconName: "rule"
            text: qsTr("One rule would replace %1 of your corrections: %2").arg(row.corrections.length).arg(row.label)

            Button {
                text: qsTr("Preview")
                compact: true
                onClicked: view.opensEditor ? Shell.open("behavior", { suggested: JSON.stringify(suggestion.row.draft.plain) }) : view.chosen(suggestion.row.draft.plain)
            }
            Button {
                text: qsTr("Not now")
                compact: true
                flat: true
                onClicked: dismiss.run({ id: suggestion.row.id })
            }
        }
    }
}
