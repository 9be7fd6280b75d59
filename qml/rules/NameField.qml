pragma ComponentBehavior: Bound
import QtQuick
import Kit

// A list of names, typed or picked from those that were seen.
ChipField {
    id: field

    // A list of { value, label }.
    required property var seen
    required property string pickLabel

    Choice {
        visible: options.length > 0
        label: field.pickLabel
        text: label
        options: field.seen.filter(option => !field.values.includes(option.value))
        onChosen: value => field.edited([...field.values, value])
    }
}
