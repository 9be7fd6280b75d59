import QtQuick
import Kit

// One remembered event. It leads to its thread, or to its digest.
RowBase {
    id: event

    required property Api.EventView row
    property bool inThread: false
    property bool dated: false

    readonly property string happening: row.outcome || row.kind
    readonly property string iconName: ({
            digest: "digest",
            alert: "bell",
            hold: "eye",
            cleared: "sweep",
            read: "check",
            useful: "useful",
            "done": "check",
            "not-useful": "not-useful",
            handoff: "send",
            "watch-cancelled": "eye-off"
        })[happening] ?? (row.intent || "update")
    readonly property color tone: ({ evidence: Intents.tone(row.intent), digest: Theme.accent, alert: Theme.warning })[happening] ?? Theme.muted
    readonly property string remark: ({
            alert: qsTr("Alerted"),
            hold: qsTr("Held"),
            cleared: qsTr("Cleared from the screen"),
            useful: qsTr("You found it useful"),
            "done": qsTr("You marked it done"),
            "not-useful": qsTr("You found it not useful"),
            handoff: qsTr("You sent it to an agent"),
            "watch-cancelled": qsTr("You cancelled its watch")
        })[happening] ?? ""
    // A line that names its own subject needs no heading to say it again.
    readonly property bool speaksForItself: row.summary.includes(row.subject) && !row.summary.includes("\n") && row.kind !== "digest"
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
            name: event.iconName
            tone: event.tone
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
                text: Format.dotted([event.remark, event.row.apps.join(", "), event.toThread && event.row.thread_size > 1 && qsTr("%1 in thread").arg(event.row.thread_size)])
                lines: 1
                horizontalAlignment: Text.AlignLeft
            }
        }
    }
}
