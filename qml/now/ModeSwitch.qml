pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// Observe, Focus or Batch, and under it what OmaDigest is doing.
ColumnLayout {
    id: control

    readonly property string timeLeft: {
        if (!Daemon.status.mode_until)
            return "";
        const minutes = Math.max(1, Format.minutesUntil(Daemon.status.mode_until));
        return qsTr("%1 left").arg(minutes < 60 ? Format.duration(minutes) : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`);
    }

    function choose(request: var): void {
        setMode.run(request, outcome => explain(request, outcome));
    }

    function explain(request: var, outcome: var): void {
        if (outcome.needs_consent || outcome.notes.length)
            question.setSource("ModeDialog.qml", { request, outcome });
    }

    Layout.bottomMargin: -Theme.small
    spacing: Theme.tiny

    Segmented {
        label: qsTr("Mode")
        value: Daemon.status.mode
        options: [
            { value: "observe", icon: "bell", label: qsTr("Observe"), help: qsTr("Popups show as usual") },
            { value: "focus", icon: "moon", label: qsTr("Focus"), note: control.timeLeft, help: qsTr("Popups are held, and you get one digest afterwards") },
            { value: "batch", icon: "clock", label: qsTr("Batch"), help: qsTr("Popups are held, and digests come at your scheduled times") }
        ]
        onChosen: mode => mode === "focus" ? lengths.show() : control.choose({ mode })

        Menu {
            id: lengths

            centered: true
            options: [25, 50, 90, 120, 0].map(minutes => ({ value: minutes, label: minutes ? qsTr("For %1").arg(Format.duration(minutes)) : qsTr("Until I end it") }))
            onChosen: minutes => control.choose({ mode: "focus", minutes: minutes || null })
        }
    }
    Activity {}

    Loader {
        id: question

        Layout.topMargin: -control.spacing
    }
    Connections {
        target: question.item

        function onConsented(request: var): void {
            control.choose(request);
        }
    }
    Command {
        id: setMode

        method: "SetMode"
    }
    Connections {
        target: Shell

        function onModeAnswered(request: var, outcome: var): void {
            control.explain(request, outcome);
        }
    }
}
