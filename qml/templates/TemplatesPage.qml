pragma ComponentBehavior: Bound
import QtQuick
import Kit

Page {
    title: qsTr("Templates")
    query: templates
    actions: Button {
        text: qsTr("New")
        iconName: "plus"
        compact: true
        onClicked: Shell.open("template")
    }

    Query {
        id: templates

        method: "Templates"
        into: Api.TemplateList { id: known }
    }
    Query {
        method: "Suggestions"
        into: Api.SuggestionList { id: suggested }
    }

    Group {
        title: qsTr("Shapes of a digest")
        help: qsTr("Of those that fit, the one with the highest priority is used.")

        Rows {
            rows: known.templates
            delegate: ListRow {
                id: line

                required property Api.ListedTemplate row

                text: row.name
                subtitle: Format.dotted(row.conditions.map(condition => condition.text)) || qsTr("Fits any digest")
                iconName: "template"
                tone: row.fits ? Theme.accent : Theme.muted
                leads: true
                onClicked: Shell.open("template", { templateId: row.id, document: row.plain.document, packaged: row.packaged, hasFile: !!row.file })

                Tag {
                    visible: !!line.row.file
                    text: line.row.packaged ? qsTr("Changed") : qsTr("Yours")
                }
                Tag {
                    visible: line.row.id === known.best
                    text: qsTr("Best fit now")
                    tone: Theme.success
                }
            }
        }
    }

    Rows {
        spacing: Theme.small
        rows: suggested.suggestions
        delegate: SuggestionCard {
            required property Api.SuggestionView row

            suggestion: row
        }
    }
}
