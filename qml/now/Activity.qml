import QtQuick
import QtQuick.Layouts
import Kit

// One line on what OmaDigest is doing, and a way to clear what is waiting.
RowLayout {
    id: line

    readonly property var status: Daemon.status
    readonly property string doing: {
        if (!status.listening)
            return qsTr("Not listening");
        if (status.backlog > 50)
            return qsTr("Reading a backlog of %1").arg(status.backlog);
        if (status.user_dnd)
            return qsTr("Do not disturb");
        const holding = status.holding ? qsTr("Holding popups") : qsTr("Holding for later");
        return ({ settling: qsTr("Letting news settle"), judging: qsTr("Writing a digest"), holding })[status.activity] ?? qsTr("Listening");
    }
    readonly property string next: {
        if (status.mode === "focus" && !status.mode_until)
            return qsTr("digest when you return");
        return status.next_digest ? qsTr("digest at %1").arg(Format.clock(status.next_digest)) : "";
    }

    Layout.leftMargin: Theme.tiny
    Layout.minimumHeight: seen.implicitHeight
    spacing: Theme.small - 2

    Rectangle {
        implicitWidth: Theme.small - 1
        implicitHeight: implicitWidth
        radius: width / 2
        color: !line.status.listening ? Theme.danger : line.status.activity === "listening" ? Theme.success : Theme.accent
    }
    Caption {
        text: Format.dotted([line.doing, line.status.pending && qsTr("%1 new").arg(line.status.pending), line.next])
        lines: 1
    }
    Button {
        id: seen

        visible: line.status.pending > 0
        text: qsTr("Mark seen")
        font: Theme.caption
        flat: true
        compact: true
        Accessible.description: qsTr("Leaves what is new out of the next digest")
        onClicked: mark.run({}, result => Shell.toast(Format.count(result.seen, qsTr("%1 notification marked seen"), qsTr("%1 notifications marked seen"))))
    }
    Command {
        id: mark

        method: "Seen"
    }
}
