import QtQuick
import Kit

// Changes an app's privacy mode. It asks first when that would erase something, or has a catch.
Item {
    id: change

    property string app
    property string label
    property string mode: "local"
    readonly property list<Option> modes: [
        Option { value: "ignore"; label: qsTr("Ignore"); icon: "eye-off" },
        Option { value: "count"; label: qsTr("Count"); icon: "count" },
        Option { value: "local"; label: qsTr("Local"); icon: "system" },
        Option { value: "share"; label: qsTr("Share"); icon: "globe" }
    ]
    readonly property string modeName: modes.find(option => option.value === mode)?.label ?? ""

    signal made

    function ask(app: string, label: string, mode: string): void {
        trial.run({ app, mode, dry_run: true }, () => {
            change.app = app;
            change.label = label;
            change.mode = mode;
            if (confirmation.danger || outcome.warning)
                confirmation.open();
            else
                change.apply();
        });
    }

    function apply(): void {
        saving.run({ app, mode }, () => change.made());
    }

    visible: false

    Command {
        id: trial

        method: "SetPrivacy"
        into: Api.ChangedPrivacy { id: outcome }
    }
    Command {
        id: saving

        method: "SetPrivacy"
    }
    Dialog {
        id: confirmation

        parent: change.parent
        title: qsTr("Set %1 to %2?").arg(change.label).arg(change.modeName)
        message: danger ? qsTr("This erases, at once and for good:") : outcome.warning
        danger: erasure.lines.length > 0
        acceptText: danger ? qsTr("Erase and change") : qsTr("Change")
        onAccepted: change.apply()

        Erasure {
            id: erasure

            visible: confirmation.danger
            erased: outcome.erased
            files: outcome.deleted_files.length
        }
    }
}
