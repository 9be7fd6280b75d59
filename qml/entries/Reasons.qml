pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// Why this? The daemon computes the reasons; no model writes them.
ColumnLayout {
    id: reasons

    required property string entry

    Layout.fillWidth: true
    Layout.leftMargin: Theme.tiny
    Layout.rightMargin: Theme.tiny
    spacing: Theme.small - 2

    Query {
        id: query

        method: "Why"
        args: ({ id: reasons.entry })
        into: Api.WhyView { id: why }
    }
    Banner {
        kind: "error"
        text: query.error
    }
    Repeater {
        model: why.reasons

        RowLayout {
            id: reason

            required property string modelData

            spacing: Theme.small

            Icon {
                Layout.alignment: Qt.AlignTop
                Layout.topMargin: 2
                name: "check"
                color: Theme.accent
                size: Theme.bodySize + 1
            }
            Label {
                text: reason.modelData
            }
        }
    }
    Flow {
        visible: why.entities.length > 0
        Layout.fillWidth: true
        Layout.topMargin: 2
        spacing: Theme.tiny

        Repeater {
            model: why.entities

            Tag {
                required property string modelData

                text: modelData.slice(modelData.indexOf(":") + 1)
            }
        }
    }
    Caption {
        visible: why.related.length > 0
        Layout.topMargin: Theme.tiny
        text: qsTr("From memory")
        font: Theme.tag
    }
    Repeater {
        model: why.related

        Caption {
            required property Api.EventView modelData

            text: Format.dotted([Format.moment(modelData.at), modelData.summary])
            lines: 2
        }
    }
}
