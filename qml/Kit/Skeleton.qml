pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// The outline of rows that are on their way. It keeps still, so waiting costs nothing.
Card {
    spacing: Theme.huge
    padding: Theme.large
    Accessible.role: Accessible.Indicator
    Accessible.name: qsTr("Loading")

    Repeater {
        model: [0.7, 0.5, 0.6]

        Item {
            id: line

            required property real modelData

            Layout.fillWidth: true
            implicitHeight: Theme.controlHeight

            Bone {
                width: line.height
                height: line.height
            }
            Bone {
                x: line.height + Theme.medium
                y: 2
                width: line.width * line.modelData
            }
            Bone {
                x: line.height + Theme.medium
                y: line.height - height - 2
                width: line.width * line.modelData / 2
            }
        }
    }

    component Bone: Rectangle {
        height: Theme.small + 2
        radius: Theme.radius
        color: Theme.fill
    }
}
