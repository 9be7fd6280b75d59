pragma ComponentBehavior: Bound
import QtQuick
import Kit

// Events, newest first, in a card for each day.
Rows {
    id: days

    required property var events
    property bool inThread: false

    visible: events.length > 0
    key: "day"
    spacing: Theme.large
    rows: {
        const byDay = new Map();
        for (const event of events) {
            if (!byDay.has(event.day))
                byDay.set(event.day, { day: event.day, events: [] });
            byDay.get(event.day).events.push(event);
        }
        return Array.from(byDay.values());
    }

    delegate: Group {
        id: day

        required property var row

        title: Format.day(row.day)

        Rows {
            rows: day.row.events

            delegate: EventRow {
                inThread: days.inThread
            }
        }
    }
}
