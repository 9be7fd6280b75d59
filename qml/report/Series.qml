pragma Singleton
import QtQuick
import Kit

// The colour and the words of each count, the same in every chart.
QtObject {
    readonly property color received: Qt.tint(Theme.surface, Qt.alpha(Theme.outline, 0.5))
    readonly property color needed: Theme.accent
    readonly property color interrupted: Theme.dark ? Theme.warning : Qt.lighter(Theme.warning, 1.35)

    function spoken(volume: Api.Volume): string {
        const interruptions = Format.count(volume.interruptions, qsTr("%1 interruption"), qsTr("%1 interruptions"));
        return qsTr("%1 received, %2 needed you, %3").arg(Format.number(volume.received)).arg(Format.number(volume.needed_you)).arg(interruptions);
    }

    function span(minutes: int): string {
        if (minutes >= 48 * 60)
            return qsTr("%1 days").arg(Math.round(minutes / 24 / 60));
        return minutes < 1 ? qsTr("under 1 min") : Format.duration(minutes < 180 ? minutes : 60 * Math.round(minutes / 60));
    }
}
