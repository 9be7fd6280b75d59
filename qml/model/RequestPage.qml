pragma ComponentBehavior: Bound
import QtQuick
import Kit

// The request that a digest made now would send. Showing it sends nothing.
Page {
    id: page

    readonly property var body: request.result.body ?? null

    title: qsTr("What would be sent")
    query: request
    actions: IconButton {
        visible: page.body !== null
        iconName: "copy"
        text: qsTr("Copy the whole request")
        onClicked: {
            Shell.copy(JSON.stringify(page.body, null, 2));
            Shell.toast(qsTr("Request copied"));
        }
    }

    Query {
        id: request

        method: "ModelRequest"
    }

    Placeholder {
        visible: page.body === null
        iconName: "lock"
        title: qsTr("Nothing would be sent")
        text: request.result.note ?? ""
    }
    Banner {
        text: page.body ? qsTr("%1 to %2, with %3 withheld. The model may then look up more from the memory of apps that it may read.").arg(Format.count(request.result.items, qsTr("%1 notification"), qsTr("%1 notifications"))).arg(request.result.url).arg(request.result.withheld) : ""
    }
    Part {
        title: qsTr("Your notifications and memory")
        text: page.body ? JSON.stringify(JSON.parse(page.body.messages[1].content), null, 1) : ""
    }
    Part {
        title: qsTr("Fixed instructions")
        text: page.body?.messages[0].content.trim() ?? ""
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
