import QtQuick
import QtQuick.Layouts

// A note in the flow of a page, shown while it has text. Children go at its end.
Rectangle {
    id: banner

    required property string text
    // "info", "success", "warning" or "error".
    property string kind: "info"
    property string iconName: ({ info: "info", success: "completion", warning: "warning", error: "warning" })[kind]
    default property alias trailing: line.data

    readonly property color tone: ({ info: Theme.accent, success: Theme.success, warning: Theme.warning, error: Theme.danger })[kind]

    visible: text !== ""
    Layout.fillWidth: true
    implicitHeight: line.implicitHeight + 2 * line.y
    radius: Theme.radius + 2
    color: Theme.wash(tone)

    RowLayout {
        id: line

        x: Theme.medium
        y: Theme.small + 1
        width: banner.width - 2 * x
        spacing: Theme.small + 2

        Icon {
            name: banner.iconName
            color: banner.tone
        }
        Label {
            text: banner.text
            font: Theme.caption
        }
    }
}
