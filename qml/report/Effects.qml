import QtQuick
import QtQuick.Layouts
import Kit

// The notifications that were judged otherwise because of a correction.
Section {
    id: section

    required property Api.CorrectionEffects effects
    readonly property bool any: effects.made + effects.kept_out + effects.brought_in + effects.let_wait + effects.made_urgent > 0

    title: qsTr("What your corrections changed")

    Card {
        RowLayout {
            visible: section.any
            uniformCellSizes: true

            Figure {
                value: Format.number(section.effects.kept_out)
                label: qsTr("Kept out")
            }
            Figure {
                value: Format.number(section.effects.brought_in)
                label: qsTr("Brought in")
            }
            Figure {
                value: Format.number(section.effects.let_wait)
                label: qsTr("Left to wait")
            }
            Figure {
                value: Format.number(section.effects.made_urgent)
                label: qsTr("Made urgent")
            }
        }
        Caption {
            text: section.any ? Format.count(section.effects.made, qsTr("You made %1 correction in this time."), qsTr("You made %1 corrections in this time.")) : qsTr("Mark an entry “Not for me”, and others like it stay off your list.")
        }
    }
}
