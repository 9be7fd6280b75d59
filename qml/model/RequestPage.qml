pragma ComponentBehavior: Bound
import QtQuick
import Kit

// The request that a digest made now would send. Showing it sends nothing.
Page {
    id: page

    readonly property bool sends: !!unsent.plain.body

    title: qsTr("What would be sent")
    query: request
    actions: IconButton {
        visible: page.sends
        iconName: "copy"
        text: qsTr("Copy the whole request")
        onClicked: {
            Shell.copy(JSON.stringify(unsent.plain.body, null, 2));
            Shell.toast(qsTr("Request copied"));
        }
    }

    Query {
        id: request

        method: "ModelRequest"
        into: Api.UnsentRequest { id: unsent }
    }

    Placeholder {
        visible: !page.sends
        iconName: "lock"
        title: qsTr("Nothing would be sent")
        text: unsent.note
    }
    Banner {
        text: page.sends ? qsTr("%1 to %2, with %3 withheld. The model may then look up more from the memory of apps that it may read.").arg(Format.count(unsent.items, qsTr("%1 notification"), qsTr("%1 notifications"))).arg(unsent.url).arg(unsent.withheld) : ""
    }
    Part {
        title: qsTr("Your notifications and memory")
        text: unsent.plain.body ? JSON.stringify(JSON.parse(unsent.plain.body.messages[1].content), null, 1) : ""
    }
    Part {
        title: qsTr("Fixed instructions")
        text: unsent.plain.body?.messages[0].content.trim() ?? ""
    }

    component Part: Section {
        id: part

        required property string text

        visible: text !== ""

        Card {
            Label {
                text: part.text
                font: Theme.mono
            }
        }
    }
}
