pragma ComponentBehavior: Bound
import QtQuick
import Kit

// A list of names, typed or picked from those that were seen.
ChipField {
    id: field

    required property list<string> seen
    // What each of those is called, if not by itself.
    property list<string> seenLabels: seen
    required property string pickLabel

    Choice {
        visible: options.length > 0
        label: field.pickLabel
        text: label
        options: field.seen.map((value, index) => ({ value, label: field.seenLabels[index] ?? value })).filter(option => !field.values.includes(option.value))
        onChosen: value => field.edited([...field.values, value])
    }
}
