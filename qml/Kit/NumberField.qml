import QtQuick

// A whole number under its label.
Field {
    id: field

    required property int value
    property int most: 100

    signal edited(int value)

    TextField {
        id: input

        label: field.label
        validator: IntValidator { bottom: 0; top: field.most }
        onTextEdited: if (acceptableInput) field.edited(Number(text))

        // While it has the focus it may be empty, on the way to another number.
        Binding on text {
            when: !input.activeFocus
            value: String(field.value)
            restoreMode: Binding.RestoreNone
        }
    }
}
