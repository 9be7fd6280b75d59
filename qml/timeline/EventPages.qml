import QtQuick
import Kit

// The timeline, or one thread, for as many pages as have been asked for.
// Every page is read again on a change, so that what was erased also leaves the screen.
Query {
    property string thread
    // All of those pages as one.
    readonly property Api.EventPage all: Api.EventPage {}
    property int pages: 1
    property int reading: 0

    function more(): void {
        if (all.cursor && !next.busy) {
            pages++;
            gather(++reading, first.plain, 1);
        }
    }

    function gather(serial: int, soFar: var, count: int): void {
        if (serial !== reading)
            return;
        if (soFar.cursor && count < pages)
            next.run(Object.assign({ cursor: soFar.cursor }, args), older => gather(serial, Object.assign(older, { events: soFar.events.concat(older.events) }), count + 1));
        else
            all.take(soFar);
    }

    method: "Timeline"
    args: thread ? { thread } : {}
    into: Api.EventPage { id: first }
    onAnswered: gather(++reading, first.plain, 1)

    Command {
        id: next

        method: "Timeline"
    }
}
