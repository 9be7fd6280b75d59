import QtQuick
import Kit

// How a source, or one of its feeds, is doing.
Tag {
    required property string health

    text: ({ off: qsTr("Off"), starting: qsTr("Reading"), ok: qsTr("On"), error: qsTr("Error"), unavailable: qsTr("Unavailable") })[health] ?? ""
    tone: ({ starting: Theme.accent, ok: Theme.success, error: Theme.danger, unavailable: Theme.warning })[health] ?? Theme.muted
}
