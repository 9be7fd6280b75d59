import QtQuick
import Kit

// One remembered event. It leads to its thread, or to its digest.
RowBase {
    id: event

    required property var row
    property bool inThread: false
    property bool dated: false

    readonly property var look: ({
            digest: { icon: "digest", tone: Theme.accent },
            alert: { icon: "bell", tone: Theme.warning, label: qsTr("Alerted") },
            hold: { icon: "eye", label: qsTr("Held") },
            cleared: { icon: "sweep", label: qsTr("Cleared from the screen") },
            read: { icon: "check" },
            useful: { icon: "useful", label: qsTr("You found it useful") },
            "done": { icon: "check", label: qsTr("You marked it done") },
            "not-useful": { icon: "not-useful", label: qsTr("You found it not useful") },
            handoff: { icon: "send", label: qsTr("You sent it to an agent") },
            "watch-cancelled": { icon: "eye-off", label: qsTr("You cancelled its watch") }
        })[row.outcome ?? row.kind] ?? { icon: row.intent ?? "update", tone: Intents.tone(row.intent ?? "") }
    // A line that names its own subject needs no heading to say it again.
    readonly property bool speaksForItself: row.summary.includes(row.subject ?? "") && !row.summary.includes("\n") && row.kind !== "digest"
    readonly property bool toThread: !inThread && !!row.thread

    text: row.subject || row.summary
    pressable: toThread || !!row.digest
    verticalPadding: Theme.small + 1
    Accessible.description: row.summary
    onClicked: {
        if (toThread)
            Shell.open("thread", { thread: row.thread, subject: row.subject });
        else if (row.digest)
            Shell.open("digest", { target: row.digest });
    }

    contentItem: Item {
        implicitHeight: words.height

        IconTile {
            id: tile

            y: 1
            name: event.look.icon
            tone: event.look.tone ?? Theme.muted
            size: Theme.controlHeight - 5
        }
        Caption {
            id: time

            anchors.right: parent.right
            y: 1
            text: event.dated ? Format.moment(event.row.at) : Format.clock(event.row.at)
        }
        Column {
            id: words

            x: tile.width + Theme.small + 2
            width: parent.width - x
            spacing: 1

            Label {
                width: words.width - time.width - Theme.small
                text: event.speaksForItself && event.row.summary || event.text
                font: Theme.control
                lines: !event.speaksForItself ? 1 : event.inThread ? 0 : 2
                Accessible.ignored: true
            }
            Label {
                width: words.width
                visible: text !== "" && !event.speaksForItself
                text: event.row.summary
                muted: true
                lines: event.inThread ? 0 : 2
            }
            Caption {
                width: words.width
                visible: text !== ""
                text: Format.dotted([event.look.label, event.row.apps.join(", "), event.toThread && event.row.thread_size > 1 && qsTr("%1 in thread").arg(event.row.thread_size)])
                lines: 1
                horizontalAlignment: Text.AlignLeft
            }
        }
    }
}
