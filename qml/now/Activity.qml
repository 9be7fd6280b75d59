import QtQuick
import QtQuick.Layouts
import Kit

// A few words on what OmaDigest is doing.
RowLayout {
    id: line

    readonly property Api.StatusView status: Daemon.status
    readonly property string doing: {
        if (!status.listening)
            return qsTr("Not listening");
        if (status.backlog > 50)
            return qsTr("Reading a backlog of %1").arg(status.backlog);
        if (status.user_dnd)
            return qsTr("Do not disturb");
        if (status.mode_reason)
            return qsTr("Quiet for %1").arg(status.mode_reason);
        const holding = status.holding ? qsTr("Holding popups") : qsTr("Holding for later");
        return ({ settling: qsTr("Letting news settle"), judging: qsTr("Writing a digest"), holding })[status.activity] ?? qsTr("Listening");
    }
    readonly property string next: {
        if (status.mode === "focus" && !status.mode_until)
            return qsTr("digest when you return");
        return status.next_digest ? qsTr("digest at %1").arg(Format.clock(status.next_digest)) : "";
    }

    spacing: Theme.small - 2

    Rectangle {
        implicitWidth: Theme.small - 1
        implicitHeight: implicitWidth
        radius: width / 2
        color: !line.status.listening ? Theme.danger : line.status.activity === "listening" ? Theme.success : Theme.accent
    }
    Caption {
        id: words

        text: Format.dotted([line.doing, line.next])
        lines: 1

        HoverHandler {
            id: pointer
        }
        Tip {
            text: words.text
            wanted: words.truncated && pointer.hovered
        }
    }
}
