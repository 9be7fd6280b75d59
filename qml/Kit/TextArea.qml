import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

// Grows with its text. Tab leaves it.
T.TextArea {
    id: area

    required property string label
    property int minimumLines: 3

    Layout.fillWidth: true
    implicitWidth: Theme.bodySize * 8
    implicitHeight: Math.max(contentHeight, minimumLines * Theme.bodySize * 1.4) + topPadding + bottomPadding
    padding: Theme.small + 2
    textFormat: TextEdit.PlainText
    wrapMode: TextEdit.Wrap
    font: Theme.body
    color: Theme.text
    selectionColor: Theme.accent
    selectedTextColor: Theme.inverse
    opacity: enabled ? 1 : Theme.disabled
    activeFocusOnTab: true
    Accessible.name: label
    Accessible.description: placeholderText
    Keys.onTabPressed: nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
    Keys.onBacktabPressed: nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)

    background: FieldFrame {
        focused: area.activeFocus

        Label {
            anchors.fill: parent
            anchors.margins: area.padding
            visible: !area.length && !area.preeditText
            text: area.placeholderText
            muted: true
            Accessible.ignored: true
        }
    }
}
