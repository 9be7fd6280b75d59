pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../now"

// When a quiet mode starts by itself. It reads and saves its own settings, so any page can hold it.
ColumnLayout {
    id: section

    function set(key: string, value: var, isOn: bool): void {
        save.run({ key: `quiet.auto.${key}`, value }, () => {
            if (key === "hours")
                adder.close();
            if (isOn)
                section.prepare(false);
        });
    }

    function prepare(consent: bool): void {
        preparation.run({ consent }, () => {
            question.active = false;
            question.active = prepared.needs_consent;
        });
    }

    spacing: Theme.small

    Group {
        title: qsTr("Start by itself")
        help: qsTr("Quiet ends with its cause and gives one digest. What you choose by hand always wins.")

        SwitchRow {
            text: qsTr("In meetings")
            subtitle: qsTr("Focus during your calendar's busy events")
            on: auto.meetings
            onSwitched: on => section.set("meetings", on, on)
        }
        SwitchRow {
            text: qsTr("In calls")
            subtitle: qsTr("Focus while an app uses the microphone")
            on: auto.calls
            onSwitched: on => section.set("calls", on, on)
        }
        SwitchRow {
            text: qsTr("While the screen is shared")
            subtitle: qsTr("Focus while it is cast, on Wayland")
            on: auto.sharing
            onSwitched: on => section.set("sharing", on, on)
        }
        Repeater {
            model: auto.hours

            ListRow {
                id: stretch

                required property int index
                required property string modelData

                text: modelData
                iconName: "clock"

                Button {
                    text: qsTr("Remove")
                    flat: true
                    Accessible.name: qsTr("Remove %1").arg(stretch.text)
                    onClicked: section.set("hours", auto.plain.stored_hours.filter((_, at) => at !== stretch.index), false)
                }
            }
        }
        ListRow {
            visible: !adder.visible
            text: qsTr("In set hours")
            subtitle: qsTr("Such as Batch on weekdays from 9 to 12")

            Button {
                text: qsTr("Add hours")
                onClicked: {
                    adder.visible = true;
                    hours.forceActiveFocus();
                }
            }
        }
    }

    Card {
        id: adder

        property string mode: "batch"
        property list<string> days: ["mon", "tue", "wed", "thu", "fri"]

        function add(): void {
            section.set("hours", [...auto.plain.stored_hours, { mode, days: [...days], hours: hours.text.trim() }], true);
        }

        function close(): void {
            visible = false;
        }

        visible: false
        spacing: Theme.medium

        Segmented {
            label: qsTr("Mode in these hours")
            value: adder.mode
            options: [{ value: "batch", icon: "clock", label: qsTr("Batch") }, { value: "focus", icon: "moon", label: qsTr("Focus") }]
            onChosen: mode => adder.mode = mode
        }
        ChipChoice {
            options: RuleOptions.days
            values: [...adder.days]
            onEdited: days => adder.days = days
        }
        RowLayout {
            spacing: Theme.small

            TextField {
                id: hours

                label: qsTr("Quiet hours")
                iconName: "clock"
                text: "09:00-12:00"
                placeholderText: qsTr("All day")
                onAccepted: if (adder.days.length) adder.add()
            }
            Button {
                text: qsTr("Cancel")
                flat: true
                onClicked: adder.close()
            }
            Button {
                text: qsTr("Save hours")
                primary: true
                enabled: adder.days.length > 0
                busy: save.busy
                onClicked: adder.add()
            }
        }
    }

    Banner {
        kind: "warning"
        text: auto.problems.join(" ")

        Button {
            visible: auto.needs_consent
            text: qsTr("Review")
            onClicked: section.prepare(false)
        }
    }

    Loader {
        id: question

        active: false
        Layout.topMargin: -section.spacing
        sourceComponent: ModeDialog {
            outcome: prepared
            onConsented: section.prepare(true)
        }
    }
    Query {
        method: "AutomaticQuiet"
        into: Api.AutomaticView {
            id: auto
        }
    }
    Command {
        id: save

        method: "SetSetting"
    }
    Command {
        id: preparation

        method: "PrepareQuiet"
        into: Api.ModeView {
            id: prepared
        }
    }
}
