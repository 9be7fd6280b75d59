import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

// A question that must be answered. Call `open()`. Children go between the message and the buttons.
T.Popup {
    id: dialog

    required property string title
    property string message
    // Empty leaves only the button that closes it.
    property string acceptText
    property string rejectText: acceptText ? qsTr("Cancel") : qsTr("Close")
    property bool danger: false
    property bool acceptable: true
    property bool byKeyboard: false
    default property alias content: body.data

    signal accepted

    anchors.centerIn: T.Overlay.overlay
    width: Math.min((parent?.Window.width ?? 0) - 2 * Theme.huge, Theme.bodySize * 30)
    height: Math.min((parent?.Window.height ?? 0) - 2 * Theme.huge, implicitContentHeight + 2 * padding)
    padding: Theme.large
    modal: true
    focus: true
    // The harmless button has the focus, so Enter never destroys anything by habit.
    onOpened: reject.forceActiveFocus(byKeyboard ? Qt.TabFocusReason : Qt.PopupFocusReason)
    onClosed: if (byKeyboard) Shell.showFocus(parent.Window.activeFocusItem)
    onAboutToShow: byKeyboard = (parent.Window.activeFocusItem as T.Control)?.visualFocus ?? false

    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }
    background: Floating {}

    contentItem: ColumnLayout {
        spacing: Theme.large
        Accessible.role: Accessible.Dialog
        Accessible.name: dialog.title

        Scroller {
            Layout.fillWidth: true
            Layout.fillHeight: true
            implicitHeight: contentHeight
            contentHeight: body.implicitHeight + 2 * Theme.tiny

            ColumnLayout {
                id: body

                x: Theme.tiny
                y: Theme.tiny
                width: dialog.availableWidth - 2 * x
                spacing: Theme.medium

                Label {
                    text: dialog.title
                    font: Theme.heading
                    Accessible.role: Accessible.Heading
                }
                Label {
                    visible: text !== ""
                    Layout.topMargin: -Theme.tiny
                    text: dialog.message
                    muted: true
                }
            }
        }
        RowLayout {
            Layout.alignment: Qt.AlignRight
            Layout.margins: Theme.tiny
            Layout.topMargin: 0
            spacing: Theme.small

            Button {
                id: reject

                text: dialog.rejectText
                onClicked: dialog.close()
            }
            Button {
                visible: text !== ""
                enabled: dialog.acceptable
                text: dialog.acceptText
                primary: true
                danger: dialog.danger
                onClicked: {
                    dialog.close();
                    dialog.accepted();
                }
            }
        }
    }
}
