pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// A list of free words. Enter, or leaving the field, adds one; pressing a chip removes it.
Field {
    id: field

    // What names the input, under the field's `label`.
    required property string prompt
    property list<string> values
    property alias placeholderText: input.placeholderText

    signal edited(var values)

    function add(): void {
        const value = input.text.trim();
        input.clear();
        if (value && !values.includes(value))
            edited([...values, value]);
    }

    Flow {
        visible: field.values.length > 0
        Layout.fillWidth: true
        spacing: Theme.small - 2

        Repeater {
            model: field.values

            Chip {
                required property string modelData

                text: modelData
                removable: true
                onClicked: {
                    input.forceActiveFocus();
                    field.edited(field.values.filter(value => value !== modelData));
                }
            }
        }
    }
    TextField {
        id: input

        label: field.prompt
        placeholderText: label
        iconName: "plus"
        // Switching to another window in the middle of a word is not finishing it.
        onEditingFinished: if (Window.active && Daemon.running) field.add()
        onAccepted: field.add()
    }
}
