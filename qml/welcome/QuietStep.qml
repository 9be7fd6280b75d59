pragma ComponentBehavior: Bound
import QtQuick
import Kit
import "../now"
import "../settings"

Step {
    id: step

    function choose(mode: string, consent: bool): void {
        question.active = false;
        question.mode = mode;
        setMode.run({ mode, consent }, () => question.active = answer.needs_consent || answer.notes.length > 0);
    }

    iconName: "moon"
    tone: Theme.violet
    title: qsTr("How quiet should it be?")
    text: qsTr("Quiet holds popups back. What needs you still reaches your list.")

    Command {
        id: setMode

        method: "SetMode"
        into: Api.ModeView { id: answer }
    }

    Group {
        Mode {
            mode: "observe"
            iconName: "bell"
            text: qsTr("Observe")
            subtitle: qsTr("Popups show as usual")
        }
        Mode {
            mode: "batch"
            iconName: "clock"
            text: qsTr("Batch")
            subtitle: qsTr("Popups are held, and digests come at set times")
        }
        Mode {
            mode: "focus"
            iconName: "moon"
            text: qsTr("Focus")
            subtitle: qsTr("Popups are held until you end it")
        }
    }
    AutomaticQuiet {}

    Loader {
        id: question

        property string mode

        active: false
        sourceComponent: ModeDialog {
            outcome: answer
            onConsented: Qt.callLater(step.choose, question.mode, true)
        }
    }

    component Mode: ListRow {
        id: choice

        required property string mode
        readonly property bool current: Daemon.status.mode === mode

        pressable: true
        tone: current ? Theme.accent : Theme.muted
        Accessible.role: Accessible.RadioButton
        Accessible.checked: current
        onClicked: if (!current) step.choose(mode, false)

        Icon {
            name: choice.current ? "check" : ""
            color: Theme.accent
        }
    }
}
