pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// Any number out of `options`, a list of { value, label }.
Flow {
    id: choice

    required property var options
    property list<string> values

    signal edited(var values)

    Layout.fillWidth: true
    spacing: Theme.small - 2

    Repeater {
        model: choice.options.length

        Chip {
            required property int index
            readonly property string value: choice.options[index]?.value ?? ""

            text: choice.options[index]?.label ?? ""
            on: choice.values.includes(value)
            onClicked: choice.edited(on ? choice.values.filter(other => other !== value) : [...choice.values, value])
        }
    }
}
