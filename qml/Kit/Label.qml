import QtQuick
import QtQuick.Layouts

// The only way to show text. It is never markup. It wraps; set `lines` to elide instead.
Text {
    property int lines: 0
    property bool muted: false

    Layout.fillWidth: true
    textFormat: Text.PlainText
    font: Theme.body
    color: muted ? Theme.muted : Theme.text
    wrapMode: lines === 1 ? Text.NoWrap : Text.Wrap
    elide: lines ? Text.ElideRight : Text.ElideNone
    maximumLineCount: lines || 1000
    Accessible.role: Accessible.StaticText
    Accessible.name: text
}
