pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// Memory's cover, newest first. A span opens into its two halves, which follow it, indented.
ColumnLayout {
    id: memory

    // The halves of each span that is open, by its id.
    property var halves: ({})
    readonly property var spans: flatten(cover.result.spans ?? [], 0)

    function flatten(level: var, depth: int): var {
        const rows = [];
        for (const span of Array.from(level).sort((one, other) => Date.parse(other.end) - Date.parse(one.end))) {
            rows.push(Object.assign({ depth, open: span.id in halves }, span));
            rows.push(...flatten(halves[span.id] ?? [], depth + 1));
        }
        return rows;
    }

    function setHalves(id: string, spans: var): void {
        const next = Object.assign({}, halves, { [id]: spans });
        if (!spans)
            delete next[id];
        halves = next;
    }

    function toggle(id: string): void {
        if (id in halves)
            setHalves(id, null);
        else
            zoom.run({ zoom: id }, result => setHalves(id, result.spans));
    }

    // A span keeps its id when part of it is erased, and what was erased has to leave the screen.
    function readHalvesAgain(): void {
        Object.keys(halves).forEach(id => again.run({ zoom: id }, result => {
            if (id in halves)
                setHalves(id, result.spans);
        }));
    }

    Query {
        id: cover

        method: "Memory"
        onAnswered: memory.readHalvesAgain()
    }
    Command {
        id: zoom

        method: "Memory"
    }
    // It fails for a span that is gone, whose row has gone too.
    Command {
        id: again

        method: "Memory"
        quiet: true
    }
    Banner {
        kind: "error"
        text: cover.error
    }
    Group {
        visible: memory.spans.length > 0
        title: qsTr("All of memory")
        help: qsTr("Today in detail, older days in outline. A span opens into two.")

        Rows {
            rows: memory.spans

            delegate: SpanRow {
                onClicked: if (pressable) memory.toggle(row.id)
            }
        }
    }
    Placeholder {
        visible: cover.loaded && memory.spans.length === 0
        Layout.topMargin: 4 * Theme.huge
        iconName: "memory"
        title: qsTr("Memory is empty")
        text: qsTr("It fills as notifications arrive, and lasts up to 90 days.")
    }
}
