pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T

// A plain-text tooltip for its parent, made only while it is wanted.
Loader {
    id: tip

    required property string text
    required property bool wanted
    // A press has answered the question, and may open a menu in the same place.
    readonly property bool pressed: (parent as T.AbstractButton)?.down ?? false
    property bool spent: false

    active: wanted && !spent && Shell.shown
    onPressedChanged: spent = wanted
    onWantedChanged: spent = false

    sourceComponent: T.ToolTip {
        parent: tip.parent
        x: (parent.width - width) / 2
        y: parent.height + Theme.tiny
        implicitWidth: Math.min(implicitContentWidth + leftPadding + rightPadding, Theme.pageWidth / 2)
        implicitHeight: implicitContentHeight + topPadding + bottomPadding
        horizontalPadding: Theme.small
        verticalPadding: Theme.tiny
        margins: Theme.small
        delay: 600
        timeout: 4000
        closePolicy: T.Popup.CloseOnPressOutside
        Component.onCompleted: open()

        contentItem: Caption {
            text: tip.text
            color: Theme.window
        }
        background: Rectangle {
            radius: Theme.radius - 2
            color: Theme.text
        }
    }
}
