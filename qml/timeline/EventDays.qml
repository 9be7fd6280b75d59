pragma ComponentBehavior: Bound
import QtQuick
import Kit

// Events, newest first, in a card for each day.
Rows {
    id: days

    required property var events
    property bool inThread: false

    // The oldest event is close to being seen.
    signal exhausted

    visible: count > 0
    rows: Array.from(new Set(events.map(event => event.day)), day => ({ day }))
    key: "day"
    batch: 1
    spacing: Theme.large

    delegate: Group {
        id: day

        required property var row

        title: Format.day(row.day)

        Rows {
            rows: days.events.filter(event => event.day === day.row.day)
            onReachedEnd: if (day.row.day === days.events[days.events.length - 1]?.day) days.exhausted()

            delegate: EventRow {
                inThread: days.inThread
            }
        }
    }
}
