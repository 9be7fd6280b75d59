import QtQuick
import QtQuick.Layouts

// An icon, a title (`text`) and a subtitle. Children go at its end.
RowBase {
    id: row

    property string subtitle
    property int subtitleLines: 0
    property string iconName
    property color tone: Theme.accent
    // It leads to another page, so it can be pressed and shows an arrow.
    property bool leads: false
    default property alias trailing: end.data

    pressable: leads
    implicitHeight: Math.max(Theme.controlHeight + Theme.medium, implicitContentHeight + topPadding + bottomPadding)
    verticalPadding: Theme.small + 1
    Accessible.description: subtitle

    contentItem: RowLayout {
        spacing: Theme.medium

        IconTile {
            visible: name !== ""
            name: row.iconName
            tone: row.tone
        }
        ColumnLayout {
            spacing: 1

            Label {
                text: row.text
                font: Theme.control
                lines: 2
                horizontalAlignment: Text.AlignLeft
                Accessible.ignored: true
            }
            Caption {
                visible: text !== ""
                text: row.subtitle
                lines: row.subtitleLines
                horizontalAlignment: Text.AlignLeft
            }
        }
        RowLayout {
            id: end

            Layout.fillWidth: false
            spacing: Theme.tiny
        }
        Icon {
            visible: row.leads
            name: row.leads ? "forward" : ""
            color: Theme.muted
        }
    }
}
