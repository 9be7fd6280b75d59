import QtQuick

// The last row of a list that has more to show.
RowBase {
    id: row

    required property int remaining

    visible: remaining > 0
    text: qsTr("Show %1 more").arg(remaining)

    contentItem: Label {
        text: row.text
        font: Theme.control
        color: Theme.accent
        horizontalAlignment: Text.AlignHCenter
        Accessible.ignored: true
    }
}
