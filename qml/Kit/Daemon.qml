pragma Singleton
import QtQuick

// The daemon, as pages see it. Use Query and Command rather than `send`: they cope with a page that closes.
QtObject {
    id: daemon

    // The Python side, omadigest.panel.link.DaemonLink.
    property var link: null

    // "connecting", "running" or "stopped".
    property string state: "connecting"
    readonly property bool running: state === "running"
    // The latest answer to Status.
    readonly property Api.StatusView status: Api.StatusView {}

    property int underWay: 0
    property int lastTicket: 0
    readonly property var waiting: new Map()

    signal changed

    // `answered` gets the reply as JSON text, and `failed` a message for the user.
    function send(method: string, args: var, answered: var, failed: var): int {
        waiting.set(++lastTicket, { answered, failed });
        underWay++;
        link.send(lastTicket, method, JSON.stringify(args ?? {}));
        return lastTicket;
    }

    function abandon(ticket: int): void {
        waiting.delete(ticket);
    }

    function takeStatus(): void {
        status.take(JSON.parse(link.status));
        state = link.state;
    }

    onLinkChanged: takeStatus()

    readonly property Connections wiring: Connections {
        target: daemon.link

        function onStatusChanged(): void {
            daemon.takeStatus();
        }

        function onChanged(): void {
            daemon.changed();
        }

        function onReplied(ticket: int, succeeded: bool, text: string): void {
            daemon.underWay--;
            const caller = daemon.waiting.get(ticket);
            if (daemon.waiting.delete(ticket))
                (succeeded ? caller.answered : caller.failed)(text);
        }
    }
}
