import QtQuick

// A daemon call that does something. A failure shows as a toast, unless the page shows `error` itself.
Item {
    required property string method
    property bool quiet: false
    // Takes each answer, and is then what `succeeded` and `then` are given.
    property Reply into: null
    property string error
    readonly property bool busy: own.tickets.length > 0

    signal succeeded(var result)
    signal failed(string message)

    // run(args), or run(args, result => ...)
    function run(args, then) {
        error = "";
        const ticket = Daemon.send(method, args, text => {
            into?.take(JSON.parse(text));
            const result = into ?? JSON.parse(text);
            own.release(ticket);
            succeeded(result);
            then?.(result);
        }, message => {
            error = message;
            own.release(ticket);
            if (!quiet)
                Shell.complain(message);
            failed(message);
        });
        own.tickets = [...own.tickets, ticket];
    }

    visible: false
    // A page that is closed while it is still being built has no list yet.
    Component.onDestruction: own.tickets?.forEach(ticket => Daemon.abandon(ticket))

    QtObject {
        id: own

        property list<int> tickets

        function release(ticket: int): void {
            tickets = tickets.filter(other => other !== ticket);
        }
    }
}
