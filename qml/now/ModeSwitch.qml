import QtQuick
import QtQuick.Layouts
import Kit

// Observe, Focus or Batch, and under it what OmaDigest is doing.
ColumnLayout {
    id: control

    readonly property string until: Daemon.status.mode_until ?? ""

    function choose(mode: string, minutes: int): void {
        setMode.run(minutes ? { mode, minutes } : { mode });
    }

    Layout.bottomMargin: -Theme.small
    spacing: Theme.tiny

    Segmented {
        label: qsTr("Mode")
        value: Daemon.status.mode
        options: [
            { value: "observe", icon: "bell", label: qsTr("Observe"), help: qsTr("Popups show as usual") },
            { value: "focus", icon: "moon", label: qsTr("Focus"), note: control.until && qsTr("%1 left").arg(Format.duration(Math.max(1, Format.minutesUntil(control.until)))), help: qsTr("Popups are held, and you get one digest afterwards") },
            { value: "batch", icon: "clock", label: qsTr("Batch"), help: qsTr("Popups are held, and digests come at your scheduled times") }
        ]
        onChosen: mode => mode === "focus" ? lengths.show() : control.choose(mode, 0)

        Menu {
            id: lengths

            centered: true
            options: [25, 50, 90, 120, 0].map(minutes => ({ value: minutes, label: minutes ? qsTr("For %1").arg(Format.duration(minutes)) : qsTr("Until I end it") }))
            onChosen: minutes => control.choose("focus", minutes)
        }
    }
    Activity {}

    Command {
        id: setMode

        method: "SetMode"
    }
    Connections {
        target: Shell

        function onModeWanted(mode: string): void {
            control.choose(mode, 0);
        }
    }
}
