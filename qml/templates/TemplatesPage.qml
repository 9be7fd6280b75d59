pragma ComponentBehavior: Bound
import QtQuick
import Kit

Page {
    title: qsTr("Templates")
    query: known
    actions: Button {
        text: qsTr("New")
        iconName: "plus"
        compact: true
        onClicked: Shell.open("template")
    }

    Query {
        id: known

        method: "Templates"
    }
    Query {
        id: suggested

        method: "Suggestions"
    }

    Group {
        title: qsTr("Shapes of a digest")
        help: qsTr("Of those that fit, the one with the highest priority is used.")

        Rows {
            rows: known.result.templates ?? []
            delegate: ListRow {
                id: line

                required property var row

                text: row.name
                subtitle: Format.dotted(row.conditions.map(condition => condition.text)) || qsTr("Fits any digest")
                iconName: "template"
                tone: row.fits ? Theme.accent : Theme.muted
                leads: true
                onClicked: Shell.open("template", { templateId: row.id, document: row.document, packaged: row.packaged, hasFile: !!row.file })

                Tag {
                    visible: !!line.row.file
                    text: line.row.packaged ? qsTr("Changed") : qsTr("Yours")
                }
                Tag {
                    visible: line.row.id === known.result.best
                    text: qsTr("Best fit now")
                    tone: Theme.success
                }
            }
        }
    }

    Rows {
        spacing: Theme.small
        rows: suggested.result.suggestions ?? []
        delegate: SuggestionCard {
            required property var row

            suggestion: row
        }
    }
}
