import QtQuick
import QtQuick.Layouts
import Kit

// Answers a message, where its app takes a reply. What was typed stays if that fails.
RowLayout {
    id: reply

    required property Api.RowView row

    function send(): void {
        if (field.text.trim() && !sending.busy)
            sending.run({ id: row.id, text: field.text });
    }

    spacing: Theme.tiny

    TextField {
        id: field

        label: qsTr("Reply")
        placeholderText: qsTr("Reply to %1").arg(reply.row.title)
        onAccepted: reply.send()
    }
    IconButton {
        enabled: field.text.trim() !== "" && !sending.busy
        iconName: "send"
        text: qsTr("Send reply")
        onClicked: reply.send()
    }
    Command {
        id: sending

        method: "Reply"
        onSucceeded: {
            field.clear();
            Shell.toast(qsTr("Reply sent"));
        }
    }
}
