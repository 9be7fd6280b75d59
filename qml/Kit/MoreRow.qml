import QtQuick

// The last row of a list that has more to show.
RowBase {
    id: row

    required property int remaining

    visible: remaining > 0
    text: qsTr("Show %1 more").arg(remaining)
    // It is about to move or to go, so the focus stays where the reader has got to.
    onClicked: {
        let above = nextItemInFocusChain(false);
        while (!(above instanceof RowBase))
            above = above.nextItemInFocusChain(false);
        above.forceActiveFocus(focusReason);
    }

    contentItem: Label {
        text: row.text
        font: Theme.control
        color: Theme.accent
        horizontalAlignment: Text.AlignHCenter
        Accessible.ignored: true
    }
}
