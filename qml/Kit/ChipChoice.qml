pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// Any number out of `options`, a list of { value, label }.
Flow {
    id: choice

    required property var options
    property var values: []

    signal edited(var values)

    Layout.fillWidth: true
    spacing: Theme.small - 2

    Repeater {
        model: choice.options

        Chip {
            required property var modelData

            text: modelData.label
            on: choice.values.includes(modelData.value)
            onClicked: choice.edited(on ? choice.values.filter(value => value !== modelData.value) : [...choice.values, modelData.value])
        }
    }
}
