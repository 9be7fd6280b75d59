pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The attention timeline: the week, events by day, memory's spans, and search.
Page {
    id: page

    property string showing: "events"
    readonly property string words: search.text.trim()

    query: history
    spacing: Theme.large

    EventPages {
        id: history
    }
    Query {
        id: found

        method: "Search"
        args: ({ text: page.words })
        active: page.words !== ""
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
                event.accepted = length > 0;
                clear();
            }
        }
        Segmented {
            visible: page.words === ""
            Layout.fillWidth: false
            label: qsTr("View")
            options: [{ value: "events", label: qsTr("Events") }, { value: "memory", label: qsTr("Memory") }]
            value: page.showing
            onChosen: value => page.showing = value
        }
        IconButton {
            visible: page.words !== ""
            iconName: "close"
            text: qsTr("Clear search")
            onClicked: {
                search.forceActiveFocus();
                search.clear();
            }
        }
    }

    Banner {
        kind: "error"
        text: page.words ? found.error : ""
    }
    Group {
        visible: page.words !== "" && results.count > 0
        title: qsTr("Best matches")

        Rows {
            id: results

            rows: found.result.results ?? []

            delegate: EventRow {
                dated: true
            }
        }
    }
    Placeholder {
        visible: page.words !== "" && found.loaded && results.count === 0
        Layout.topMargin: 4 * Theme.huge
        iconName: "search"
        tone: Theme.muted
        title: qsTr("No matches")
        text: qsTr("Try a name, a ticket or one word. Apps that are ignored or only counted have no text to search.")
    }

    ColumnLayout {
        visible: page.words === "" && page.showing === "events"
        spacing: Theme.large

        WeekChart {}
        EventDays {
            events: history.events
            onExhausted: history.more()
        }
        Placeholder {
            visible: history.events.length === 0
            Layout.topMargin: 2 * Theme.huge
            iconName: "timeline"
            title: qsTr("Nothing remembered yet")
            text: qsTr("What arrives, and what OmaDigest does about it, will line up here by day.")
        }
    }
    Loader {
        Layout.fillWidth: true
        visible: page.words === "" && page.showing === "memory"
        active: page.showing === "memory"
        source: "MemoryView.qml"
    }
}
