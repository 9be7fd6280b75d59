import QtQuick
import QtQuick.Templates as T
import Kit

// A heading in the list. Older, Snoozed and Handled fold.
T.AbstractButton {
    id: shelf

    required property Api.ShelfView row
    required property Triage triage
    required property bool isCursor
    readonly property bool unfolded: triage.isUnfolded(row)
    readonly property real inset: Math.max(Theme.tiny + 2, (width - Theme.pageWidth) / 2)

    signal unfolding

    implicitHeight: Theme.controlHeight - (row.folds ? 0 : Theme.tiny)
    text: row.title
    enabled: row.folds
    hoverEnabled: true
    activeFocusOnTab: ListView.isCurrentItem || activeFocus
    Accessible.role: row.folds ? Accessible.Button : Accessible.Heading
    Accessible.name: text
    Accessible.description: Format.dotted([row.count, row.folds && (unfolded ? qsTr("unfolded") : qsTr("folded"))])
    onClicked: {
        forceActiveFocus();
        triage.fold(row.id);
        if (unfolded)
            unfolding();
    }
    ListView.onPooled: visible = false
    ListView.onReused: visible = true
    Keys.onReturnPressed: click()
    Keys.onEnterPressed: click()
    Keys.onRightPressed: if (!unfolded) click()
    Keys.onLeftPressed: if (unfolded) click()

    RowFrame {
        x: shelf.inset
        width: shelf.width - 2 * x
        height: shelf.height
        hovered: shelf.row.folds && shelf.hovered
        isCursor: shelf.isCursor
    }
    Row {
        x: shelf.inset + Theme.medium
        anchors.verticalCenter: parent.verticalCenter
        anchors.verticalCenterOffset: shelf.row.folds ? 0 : 2
        spacing: Theme.small - 2

        Icon {
            anchors.verticalCenter: parent.verticalCenter
            visible: shelf.row.folds
            name: shelf.unfolded ? "down" : "forward"
            color: Theme.muted
            size: Theme.bodySize
        }
        Label {
            width: Math.min(implicitWidth, shelf.width - 4 * Theme.huge)
            text: shelf.text
            font: Theme.label
            color: shelf.row.id === "now" ? Theme.danger : Theme.muted
            lines: 1
            Accessible.ignored: true
        }
        Caption {
            visible: !shelf.triage.filter
            text: Format.number(shelf.row.count)
            Accessible.ignored: true
        }
    }
}
