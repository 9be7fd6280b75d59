import QtQuick
import Kit

// The app's own icon, or else one for what the entry is. While rows are being selected, a tick.
Rectangle {
    id: badge

    required property string source
    required property string intent
    property bool dimmed: false
    property bool selected: false
    property bool selectable: false

    readonly property bool ticks: selected || selectable
    readonly property bool isOwn: source !== "" && !ticks
    readonly property color tone: dimmed ? Theme.muted : Intents.tone(intent)

    width: Theme.controlHeight - 3
    height: width
    radius: ticks ? width / 2 : width * 0.29
    color: selected ? Theme.accent : ticks || isOwn ? "transparent" : Theme.wash(tone)
    border.color: Theme.outline
    border.width: ticks && !selected ? 1 : 0

    Icon {
        anchors.centerIn: parent
        name: badge.ticks ? "check" : badge.intent
        source: badge.isOwn ? badge.source : ""
        color: badge.selected ? Theme.inverse : badge.ticks ? Theme.outline : badge.tone
        size: badge.isOwn ? badge.width : Theme.iconSize
        opacity: badge.isOwn && badge.dimmed ? 0.6 : 1
    }
}
