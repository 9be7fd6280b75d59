pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

// What Menu opens.
T.Popup {
    id: popup

    required property Menu menu
    // As they were when it opened, so that nothing moves under the pointer.
    required property var options
    property bool byKeyboard: false

    x: (parent.width - width) / (menu.centered ? 2 : 1)
    y: parent.height + Theme.tiny
    implicitWidth: Theme.bodySize * (options.some(option => option.help) ? 22 : 18)
    implicitHeight: column.implicitHeight + topPadding + bottomPadding
    margins: Theme.small
    padding: Theme.tiny + 1
    modal: true
    dim: false
    focus: true
    Component.onCompleted: open()
    onAboutToShow: byKeyboard = (parent.Window.activeFocusItem as T.Control)?.visualFocus ?? false
    onOpened: items.itemAt(Math.max(0, options.findIndex(option => option.value === menu.value)))?.forceActiveFocus(byKeyboard ? Qt.TabFocusReason : Qt.PopupFocusReason)
    onClosed: {
        if (byKeyboard)
            Shell.showFocus(parent.Window.activeFocusItem);
        destroy();
    }

    background: Floating {}

    contentItem: Scroller {
        contentHeight: column.implicitHeight
        Accessible.role: Accessible.PopupMenu
        Keys.onPressed: event => {
            const index = popup.options.findIndex(option => option.key === event.text);
            event.accepted = index >= 0;
            (items.itemAt(index) as Pressable)?.click();
        }

        ColumnLayout {
            id: column

            width: popup.availableWidth
            spacing: 0

            Repeater {
                id: items

                model: popup.options

                Pressable {
                    id: item

                    required property var modelData
                    required property int index
                    readonly property color ink: modelData.danger ? Theme.danger : Theme.text

                    function step(by: int): void {
                        items.itemAt((index + by + items.count) % items.count).forceActiveFocus(Qt.TabFocusReason);
                    }

                    Layout.fillWidth: true
                    text: modelData.label
                    horizontalPadding: Theme.small
                    verticalPadding: Theme.small - 2
                    Accessible.role: Accessible.MenuItem
                    Accessible.description: modelData.help ?? ""
                    Keys.onDownPressed: step(1)
                    Keys.onUpPressed: step(-1)
                    Keys.onPressed: event => {
                        event.accepted = event.text === "j" || event.text === "k";
                        if (event.accepted)
                            step(event.text === "j" ? 1 : -1);
                    }
                    onClicked: {
                        popup.close();
                        popup.menu.chosen(modelData.value);
                    }

                    contentItem: RowLayout {
                        spacing: Theme.small + 2

                        Icon {
                            visible: name !== ""
                            name: item.modelData.icon ?? ""
                            color: item.modelData.danger ? Theme.danger : Theme.muted
                        }
                        ColumnLayout {
                            spacing: 0

                            Label {
                                text: item.text
                                color: item.ink
                                lines: 2
                                Accessible.ignored: true
                            }
                            Caption {
                                visible: text !== ""
                                text: item.modelData.help ?? ""
                                Accessible.ignored: true
                            }
                        }
                        Caption {
                            visible: text !== ""
                            Layout.fillWidth: false
                            text: item.modelData.note ?? ""
                        }
                        Tag {
                            visible: text !== ""
                            text: item.modelData.key ?? ""
                            radius: Theme.tiny + 1
                        }
                        Icon {
                            visible: popup.menu.value !== undefined
                            name: item.modelData.value === popup.menu.value ? "check" : ""
                            color: Theme.accent
                        }
                    }
                    background: Rectangle {
                        radius: Theme.radius
                        color: item.hovered || item.visualFocus ? Theme.fill : "transparent"

                        FocusRing {
                            visible: item.visualFocus
                            gap: 0
                        }
                    }
                }
            }
        }
    }
}
