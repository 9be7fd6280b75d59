import QtQuick
import Kit

// The timeline, or one thread, for as many pages as have been asked for.
// Every page is read again on a change, so that what was erased also leaves the screen.
Query {
    property string thread
    property var events: []
    property int pages: 1
    property bool hasMore: false
    property int reading: 0

    function more(): void {
        if (hasMore && !next.busy) {
            pages++;
            gather(++reading, result, [], 1);
        }
    }

    function gather(serial: int, page: var, before: var, count: int): void {
        const all = before.concat(page.events ?? []);
        if (serial !== reading)
            return;
        if (page.cursor && count < pages) {
            next.run(Object.assign({ cursor: page.cursor }, args), older => gather(serial, older, all, count + 1));
        } else {
            hasMore = !!page.cursor;
            events = all;
        }
    }

    method: "Timeline"
    args: thread ? { thread } : {}
    onAnswered: result => gather(++reading, result, [], 1)

    Command {
        id: next

        method: "Timeline"
    }
}
