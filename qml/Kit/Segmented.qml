pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts

// One out of a few `options`, a list of { value, label, icon?, help? }, all in view.
Rectangle {
    id: control

    required property string label
    required property var options
    property var value

    signal chosen(var value)

    Layout.fillWidth: true
    implicitWidth: options.length * (2 + Math.ceil(Math.max(0, ...segments.children.map(segment => segment.implicitWidth)))) + 2
    implicitHeight: Theme.controlHeight + 2
    radius: Theme.radius + 1
    color: Theme.fill
    Accessible.role: Accessible.Grouping
    Accessible.name: label

    RowLayout {
        id: segments

        anchors.fill: parent
        anchors.margins: 2
        spacing: 2
        uniformCellSizes: true

        Repeater {
            // A count, so that a changing option does not remake the segments and lose the focus.
            model: control.options.length

            Pressable {
                id: segment

                required property int index
                readonly property bool current: control.options[index]?.value === control.value

                function field(name: string): string {
                    return control.options[index]?.[name] ?? "";
                }

                Layout.fillWidth: true
                Layout.fillHeight: true
                text: field("label")
                horizontalPadding: Theme.small + 2
                Accessible.role: Accessible.RadioButton
                Accessible.checked: current
                Accessible.description: field("help")
                onClicked: control.chosen(control.options[index].value)

                Tip {
                    text: segment.field("help")
                    wanted: text !== "" && segment.hovered
                }
                contentItem: Item {
                    implicitWidth: face.implicitWidth

                    RowLayout {
                        id: face

                        anchors.centerIn: parent
                        width: Math.min(implicitWidth, parent.width)
                        spacing: Theme.small - 2

                        Icon {
                            visible: name !== ""
                            name: segment.field("icon")
                            color: segment.current ? Theme.accent : Theme.muted
                        }
                        Label {
                            text: segment.text
                            font: Theme.control
                            muted: !segment.current && !segment.hovered
                            lines: 1
                            Accessible.ignored: true
                        }
                    }
                }
                background: Rectangle {
                    radius: Theme.radius - 1
                    color: segment.current ? (Theme.dark ? Theme.pressed : Theme.surface) : "transparent"
                    border.color: Theme.dark ? Theme.pressed : Theme.line
                    border.width: segment.current ? 1 : 0

                    FocusRing {
                        visible: segment.visualFocus
                        gap: 0
                    }
                }
            }
        }
    }
}
