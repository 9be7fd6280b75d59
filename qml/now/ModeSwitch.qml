pragma ComponentBehavior: Bound
import QtQuick
import Kit

// The mode with its time left, and a menu of the others.
Button {
    id: control

    readonly property string mode: Daemon.status.mode
    readonly property string timeLeft: {
        if (!Daemon.status.mode_until)
            return "";
        const minutes = Math.max(1, Format.minutesUntil(Daemon.status.mode_until));
        return qsTr("%1 left").arg(minutes < 60 ? Format.duration(minutes) : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`);
    }

    // The last call, as JSON, to repeat with consent.
    property string asked

    function choose(request: var): void {
        setMode.run(request, () => explain(request));
    }

    function explain(request: var): void {
        asked = JSON.stringify(request);
        if (outcome.needs_consent || outcome.notes.length)
            question.setSource("ModeDialog.qml", { outcome });
    }

    text: timeLeft || ({ focus: qsTr("Focus"), batch: qsTr("Batch") })[mode] || qsTr("Observe")
    iconName: ({ focus: "moon", batch: "clock" })[mode] ?? "bell"
    compact: true
    drops: true
    Accessible.role: Accessible.ComboBox
    Accessible.name: qsTr("Mode")
    Accessible.description: text
    onClicked: modes.show()

    Menu {
        id: modes

        centered: true
        value: control.mode === "focus" && control.timeLeft ? "" : control.mode
        options: [
            { value: "observe", icon: "bell", label: qsTr("Observe"), help: qsTr("Popups show as usual") },
            { value: "batch", icon: "clock", label: qsTr("Batch"), help: qsTr("Popups are held, and digests come at your scheduled times") },
            { value: "focus", icon: "moon", label: qsTr("Focus until I end it"), help: qsTr("Popups are held, and you get one digest afterwards") },
            ...(Daemon.status.next_meeting ? [{ value: "meeting", icon: "meeting", label: qsTr("Focus until my next meeting"), note: Format.soon(Daemon.status.next_meeting) }] : []),
            ...[25, 50, 90, 120].map(minutes => ({ value: String(minutes), icon: "moon", label: qsTr("Focus for %1").arg(Format.duration(minutes)) }))
        ]
        onChosen: value => control.choose(value === "meeting" ? { mode: "focus", until_meeting: true } : Number(value) ? { mode: "focus", minutes: Number(value) } : { mode: value })
    }
    Loader {
        id: question
    }
    Connections {
        target: question.item

        function onConsented(): void {
            control.choose(Object.assign({ consent: true }, JSON.parse(control.asked)));
        }
    }
    Command {
        id: setMode

        method: "SetMode"
        into: Api.ModeView { id: outcome }
    }
    Connections {
        target: Shell

        function onModeAnswered(request: var, answer: var): void {
            outcome.take(answer);
            control.explain(request);
        }
    }
}
