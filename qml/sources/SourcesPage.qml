pragma ComponentBehavior: Bound
import QtQuick
import Kit

Page {
    title: qsTr("Sources")
    query: sources

    Query {
        id: sources

        method: "Sources"
    }
    Component {
        id: details

        SourcePage {}
    }

    Group {
        title: qsTr("Beyond popups")
        help: qsTr("Each is off until you turn it on, and is only read.")

        Rows {
            rows: sources.result.sources ?? []

            delegate: ListRow {
                id: source

                required property var row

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
        Snippet {
            text: qsTr("Agents read shared apps over MCP")
            subtitle: "omadigest mcp"
        }
    }

    component Snippet: ListRow {
        id: snippet

        iconName: "terminal"
        tone: Theme.muted

        IconButton {
            iconName: "copy"
            text: qsTr("Copy %1").arg(snippet.subtitle)
            onClicked: Shell.copy(snippet.subtitle)
        }
    }
}
