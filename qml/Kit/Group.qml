import QtQuick

// A Section whose children are rows in one card.
Section {
    default property alias rows: card.content

    data: Card {
        id: card

        padding: 0
        spacing: 0
    }
}
