import QtQuick
import QtQuick.Layouts

// A surface whose children stack in a column.
Rectangle {
    id: card

    property int padding: Theme.medium
    property alias spacing: column.spacing
    default property alias content: column.data

    Layout.fillWidth: true
    implicitHeight: column.implicitHeight + 2 * padding
    radius: Theme.cardRadius
    color: Theme.surface
    border.color: Theme.line

    ColumnLayout {
        id: column

        x: card.padding
        y: card.padding
        width: card.width - 2 * card.padding
        spacing: Theme.medium
    }
}
