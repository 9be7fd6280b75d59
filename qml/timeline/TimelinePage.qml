pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The attention timeline: events by day, memory's spans, and search.
Page {
    id: page

    property string showing: "events"
    readonly property string words: search.text.trim()
    readonly property bool searching: words !== "" || filters.any

    query: history
    spacing: Theme.large

    EventPages {
        id: history
    }
    Query {
        id: found

        method: "Search"
        args: ({ text: page.words, app: filters.app, author: filters.author, needs_me: filters.needsMe })
        active: page.searching
        into: Api.SearchResults { id: matches }
    }
    Connections {
        target: Shell

        function onSearchWanted(): void {
            search.selectAll();
            search.forceActiveFocus(Qt.ShortcutFocusReason);
        }
    }

    RowLayout {
        spacing: Theme.small

        TextField {
            id: search

            label: qsTr("Search the timeline")
            placeholderText: qsTr("Search")
            iconName: "search"
            maximumLength: 200
            Keys.onEscapePressed: event => {
                event.accepted = length > 0 || filters.any;
                clear();
                filters.clear();
            }
        }
        Segmented {
            visible: !page.searching
            Layout.fillWidth: false
            label: qsTr("View")
            options: [{ value: "events", label: qsTr("Events") }, { value: "memory", label: qsTr("Memory") }]
            value: page.showing
            onChosen: value => page.showing = value
        }
        IconButton {
            visible: page.searching
            iconName: "close"
            text: qsTr("Clear search")
            onClicked: {
                search.forceActiveFocus();
                search.clear();
                filters.clear();
            }
        }
    }
    Filters {
        id: filters

        Layout.topMargin: Theme.small - page.spacing
        visible: page.searching || page.showing === "events"
    }

    Banner {
        kind: "error"
        text: page.searching ? found.error : ""
    }
    Group {
        visible: page.searching && results.count > 0
        title: filters.any ? qsTr("Matches") : qsTr("Best matches")
        help: filters.any && matches.more ? qsTr("These are the newest %1. A word or another filter finds older ones.").arg(results.count) : ""

        Rows {
            id: results

            rows: matches.results

            delegate: EventRow {
                dated: true
            }
        }
    }
    Placeholder {
        visible: page.searching && found.loaded && results.count === 0
        Layout.topMargin: 4 * Theme.huge
        iconName: "search"
        tone: Theme.muted
        title: qsTr("No matches")
        text: filters.any ? qsTr("Try it with fewer filters. Apps that are ignored or only counted have no text to search.") : qsTr("Try a name, a ticket or one word. Apps that are ignored or only counted have no text to search.")
    }

    ColumnLayout {
        visible: !page.searching && page.showing === "events"
        spacing: Theme.large

        EventDays {
            events: history.all.events
            onExhausted: history.more()
        }
        Placeholder {
            visible: history.all.events.length === 0
            Layout.topMargin: 2 * Theme.huge
            iconName: "timeline"
            title: qsTr("Nothing remembered yet")
            text: qsTr("What arrives, and what OmaDigest does about it, will line up here by day.")
        }
    }
    Loader {
        Layout.fillWidth: true
        visible: !page.searching && page.showing === "memory"
        active: page.showing === "memory"
        source: "MemoryView.qml"
    }
}
