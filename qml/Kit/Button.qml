pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

Pressable {
    id: button

    property string iconName
    // At most one button in view is primary. A flat one has no background until it is pointed at.
    property bool primary: false
    property bool flat: false
    property bool danger: false
    property bool busy: false
    property bool compact: false
    // It opens a menu, and shows an arrow.
    property bool drops: false
    // Which end meets another button, in a split button: Qt.LeftEdge or Qt.RightEdge.
    property int joined: 0
    property alias elide: label.elide

    readonly property color tone: danger ? Theme.danger : Theme.accent
    readonly property color ink: !enabled ? Theme.text : primary ? Theme.inverse : danger || flat ? tone : Theme.text

    implicitHeight: Theme.controlHeight - (compact ? Theme.tiny : 0)
    font: Theme.control
    horizontalPadding: flat || compact ? Theme.small + 2 : Theme.medium + 2

    contentItem: Item {
        implicitWidth: face.implicitWidth

        RowLayout {
            id: face

            anchors.centerIn: parent
            width: Math.min(implicitWidth, parent.width)
            spacing: Theme.small - 2

            Loader {
                active: button.busy || button.iconName !== ""
                visible: active
                sourceComponent: Spinner {
                    name: button.busy ? "busy" : button.iconName
                    color: button.ink
                    turning: button.busy
                }
            }
            Label {
                id: label

                visible: text !== ""
                text: button.text
                font: button.font
                color: button.ink
                lines: 1
                Accessible.ignored: true
            }
            Loader {
                active: button.drops
                visible: active
                sourceComponent: Icon {
                    name: "down"
                    color: Theme.muted
                    size: Theme.bodySize
                }
            }
        }
    }

    background: Rectangle {
        topLeftRadius: button.joined === Qt.LeftEdge ? 0 : Theme.radius
        bottomLeftRadius: topLeftRadius
        topRightRadius: button.joined === Qt.RightEdge ? 0 : Theme.radius
        bottomRightRadius: topRightRadius
        color: {
            const active = button.down || button.hovered;
            if (!button.enabled && !button.flat)
                return Theme.fill;
            if (button.primary)
                return active ? Qt.tint(button.tone, Qt.alpha(Theme.text, button.down ? 0.3 : 0.15)) : button.tone;
            if (button.flat)
                return active ? Theme.wash(button.tone) : "transparent";
            return button.danger ? Theme.wash(button.tone) : active ? Theme.pressed : Theme.fill;
        }

        FocusRing {
            visible: button.visualFocus
        }
    }
}
