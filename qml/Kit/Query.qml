import QtQuick

// A read-only daemon call, kept fresh while its parent is on screen and idle while it is not.
Item {
    id: query

    required property string method
    property var args: ({})
    property bool active: true
    // Whether to ask again when the daemon says that something changed.
    property bool live: true

    // Takes each answer, as in `into: Api.WatchList { id: ledger }`. It is blank before the first, and after an error.
    property Reply into: null

    // The last answer untyped, or {} before the first. It is only replaced when it differs.
    readonly property var result: into?.plain ?? JSON.parse(own.reply || "{}")
    readonly property bool loaded: own.reply !== ""
    readonly property string error: own.error

    signal answered(var result)

    function refresh(): void {
        own.stale = true;
        if (own.wanted)
            Qt.callLater(own.ask);
    }

    // Layouts leave no gap for an invisible item.
    visible: false
    Component.onDestruction: {
        own.gone = true;
        Daemon.abandon(own.ticket);
    }

    QtObject {
        id: own

        readonly property bool wanted: query.active && Daemon.running && Shell.shown && (query.parent?.visible ?? false)
        readonly property string request: query.method + JSON.stringify(query.args)
        property bool stale: true
        // A Loader's old page lingers for a moment, in which a call that was put off must not go out.
        property bool gone: false
        property int ticket: 0
        property string reply
        property string error

        function ask(): void {
            if (own.gone || !wanted || !stale || ticket)
                return;
            stale = false;
            ticket = Daemon.send(query.method, query.args, text => settle(text, ""), message => settle("", message));
        }

        function settle(text: string, message: string): void {
            error = message;
            if (text !== reply)
                query.into?.take(JSON.parse(text || "{}"));
            reply = text;
            ticket = 0;
            if (text)
                query.answered(query.into ?? query.result);
            ask();
        }

        onWantedChanged: if (wanted) Qt.callLater(ask)
        onRequestChanged: {
            Daemon.abandon(ticket);
            ticket = 0;
            query.refresh();
        }
        Component.onCompleted: ask()
    }

    Connections {
        target: Daemon
        enabled: query.live

        function onChanged(): void {
            query.refresh();
        }
    }
}
