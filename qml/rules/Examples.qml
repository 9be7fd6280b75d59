import QtQuick
import QtQuick.Layouts
import Kit

// A few notifications, one a line.
ColumnLayout {
    id: list

    required property list<Api.ExampleView> examples

    visible: examples.length > 0
    spacing: 2

    Repeater {
        model: list.examples

        Caption {
            required property Api.ExampleView modelData

            text: Format.dotted([modelData.app_label, modelData.title])
            lines: 1
        }
    }
}
