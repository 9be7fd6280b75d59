import QtQuick
import QtQuick.Layouts
import Kit

// A large number over what it counts. With a `tone`, it is also the charts' legend.
ColumnLayout {
    id: figure

    required property string value
    required property string label
    property color tone: "transparent"

    Layout.fillWidth: true
    Layout.alignment: Qt.AlignTop
    spacing: 0
    Accessible.role: Accessible.StaticText
    Accessible.name: `${label}: ${value}`

    Label {
        text: figure.value
        font: Theme.title
        fontSizeMode: Text.HorizontalFit
        minimumPixelSize: Theme.bodySize
        lines: 1
        Accessible.ignored: true
    }
    RowLayout {
        spacing: Theme.tiny + 1

        Rectangle {
            visible: figure.tone.a > 0
            implicitWidth: Theme.small
            implicitHeight: Theme.small
            radius: 2
            color: figure.tone
        }
        Caption {
            text: figure.label
            Accessible.ignored: true
        }
    }
}
