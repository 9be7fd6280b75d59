import QtQuick
import QtQuick.Layouts
import Kit

// A few notifications, one a line.
ColumnLayout {
    id: list

    required property var examples

    visible: examples.length > 0
    spacing: 2

    Repeater {
        model: list.examples

        Caption {
            required property var modelData

            text: Format.dotted([modelData.app_label, modelData.title])
            lines: 1
        }
    }
}
