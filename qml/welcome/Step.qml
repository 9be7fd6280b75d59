import QtQuick
import QtQuick.Layouts
import Kit
import "../sources"

// One question of the first run, above the controls that answer it.
ColumnLayout {
    id: step

    required property string iconName
    required property string title
    required property string text
    property color tone: Theme.accent
    // Next sends what is still typed there, rather than lose it.
    property SubmitField field: null

    spacing: Theme.medium

    ColumnLayout {
        Layout.margins: Theme.tiny
        Layout.topMargin: Theme.large
        spacing: Theme.tiny

        IconTile {
            Layout.bottomMargin: Theme.small
            name: step.iconName
            tone: step.tone
            size: 40
        }
        Label {
            text: step.title
            font: Theme.title
            Accessible.role: Accessible.Heading
        }
        Label {
            text: step.text
            muted: true
        }
    }
}
