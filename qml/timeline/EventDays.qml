pragma ComponentBehavior: Bound
import QtQuick
import Kit

// Events, newest first, in a card for each day.
Rows {
    id: days

    required property list<Api.EventView> events
    property bool inThread: false
    // Each day stays the same object, so that its card outlasts a change of its events.
    readonly property Api.WeekView dates: Api.WeekView {}

    // The oldest event is close to being seen.
    signal exhausted

    visible: count > 0
    rows: dates.days
    onEventsChanged: dates.take({ days: Array.from(new Set(events.map(event => event.day)), day => ({ day })) })
    batch: 1
    spacing: Theme.large

    delegate: Group {
        id: day

        required property Api.DayView row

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
