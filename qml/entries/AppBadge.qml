import QtQuick
import Kit

// The app's own icon, or else one for its kind or for what the entry is. While rows are being selected, a tick.
Rectangle {
    id: badge

    required property string source
    required property string kind
    required property string intent
    property bool dimmed: false
    property bool selected: false
    property bool selectable: false

    readonly property bool ticks: selected || selectable
    readonly property bool isOwn: source !== "" && !ticks
    readonly property string sign: ({ mail: "mail", chat: "request", messenger: "request", calendar: "meeting" })[kind] ?? intent
    readonly property color tone: dimmed ? Theme.muted : sign === "mail" ? Theme.violet : Intents.tone(sign)

    width: Theme.controlHeight - 3
    height: width
    radius: ticks ? width / 2 : width * 0.29
    color: selected ? Theme.accent : ticks || isOwn ? "transparent" : Theme.wash(tone)
    border.color: Theme.outline
    border.width: ticks && !selected ? 1 : 0

    Icon {
        anchors.centerIn: parent
        name: badge.ticks ? "check" : badge.sign
        source: badge.isOwn ? badge.source : ""
        color: badge.selected ? Theme.inverse : badge.ticks ? Theme.outline : badge.tone
        size: badge.isOwn ? badge.width : Theme.iconSize
        opacity: badge.isOwn && badge.dimmed ? 0.6 : 1
    }
}
