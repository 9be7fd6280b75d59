pragma ComponentBehavior: Bound
import QtQuick
import Kit

Page {
    title: qsTr("Sources")
    query: sources

    Query {
        id: sources

        method: "Sources"
        into: Api.SourceList { id: known }
    }
    Component {
        id: details

        SourcePage {}
    }

    Group {
        title: qsTr("Beyond popups")
        help: qsTr("Each is off until you turn it on, and is only read.")

        Rows {
            rows: known.sources

            delegate: ListRow {
                id: source

                required property Api.SourceView row

                text: row.label
                subtitle: row.state === "error" ? row.note : row.about
                subtitleLines: 2
                iconName: ({ github: "code", calendar: "meeting", system: "system" })[row.id] ?? "source"
                leads: true
                onClicked: Shell.open(details, { sourceId: row.id })

                StateTag {
                    health: source.row.state
                }
            }
        }
    }
    AgentCommand {}
    Group {
        title: qsTr("From the command line")

        Snippet {
            text: qsTr("Scripts and hooks add items")
            subtitle: "omadigest push \"Backup failed\" --app backup"
        }
    }
}
