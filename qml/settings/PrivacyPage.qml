pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Page {
    id: page

    readonly property var looks: ({
            ignore: { label: qsTr("Ignore"), icon: "eye-off" },
            count: { label: qsTr("Count"), icon: "count" },
            local: { label: qsTr("Local"), icon: "system" },
            share: { label: qsTr("Share"), icon: "globe" }
        })
    readonly property var modes: (privacy.result.modes ?? []).map(entry => Object.assign({ value: entry.mode, help: entry.meaning }, looks[entry.mode]))
    readonly property string wanted: filter.text.trim()
    readonly property var apps: (privacy.result.apps ?? []).filter(app => `${app.label} ${app.app}`.toLowerCase().includes(wanted.toLowerCase()))

    // Asks first when the change would erase something or has a catch.
    function change(app: string, label: string, mode: string): void {
        setPrivacy.run({ app, mode, dry_run: true }, outcome => {
            confirmation.request = { app, label, mode };
            confirmation.erased = outcome.erased;
            confirmation.warning = outcome.warning;
            confirmation.files = outcome.deleted_files.length;
            if (confirmation.danger || outcome.warning)
                confirmation.open();
            else
                apply();
        });
    }

    function apply(): void {
        const { app, label, mode } = confirmation.request;
        setPrivacy.run({ app, mode }, () => Shell.toast(qsTr("%1 is set to %2").arg(label).arg(looks[mode].label)));
    }

    title: qsTr("Privacy")
    query: privacy

    Query {
        id: privacy

        method: "Privacy"
    }
    Command {
        id: setPrivacy

        method: "SetPrivacy"
    }
    Dialog {
        id: confirmation

        property var request: ({ app: "", label: "", mode: "local" })
        property var erased: ({})
        property string warning
        property int files

        title: qsTr("Set %1 to %2?").arg(request.label).arg(page.looks[request.mode].label)
        message: danger ? qsTr("This erases, at once and for good:") : warning
        danger: files > 0 || Object.values(erased).some(count => count > 0)
        acceptText: danger ? qsTr("Erase and change") : qsTr("Change")
        onAccepted: page.apply()

        Erasure {
            visible: confirmation.danger
            erased: confirmation.erased
        }
        Caption {
            visible: confirmation.files > 0
            text: Format.count(confirmation.files, qsTr("%1 damaged database that was set aside"), qsTr("%1 damaged databases that were set aside"))
        }
    }

    Card {
        spacing: Theme.small

        Repeater {
            model: page.modes

            RowLayout {
                id: mode

                required property var modelData

                spacing: Theme.small

                Icon {
                    Layout.alignment: Qt.AlignTop
                    Layout.topMargin: 1
                    name: mode.modelData.icon
                    color: Theme.accent
                }
                Label {
                    Layout.alignment: Qt.AlignTop
                    Layout.fillWidth: false
                    Layout.preferredWidth: Theme.bodySize * 4
                    text: mode.modelData.label
                    font: Theme.control
                }
                Caption {
                    text: mode.modelData.help
                }
            }
        }
    }

    Section {
        title: qsTr("Apps")
        count: page.apps.length

        TextField {
            id: filter

            label: qsTr("Find or add an app")
            placeholderText: label
            iconName: "search"
        }
        Group {
            visible: page.apps.length > 0

            Rows {
                rows: page.apps
                key: "app"

                delegate: ListRow {
                    id: app

                    required property var row

                    text: row.label
                    subtitle: Format.dotted([row.mode === "ignore" ? qsTr("Nothing kept") : Format.count(row.items, qsTr("%1 notification"), qsTr("%1 notifications")), row.warning])
                    verticalPadding: Theme.small - 1

                    Choice {
                        Layout.preferredWidth: Theme.bodySize * 8.5
                        label: qsTr("Privacy of %1").arg(app.row.label)
                        options: page.modes
                        value: app.row.mode
                        onChosen: mode => page.change(app.row.app, app.row.label, mode)
                    }
                }
            }
        }
        Group {
            visible: page.wanted !== "" && page.apps.length === 0

            ListRow {
                text: page.wanted
                subtitle: qsTr("Not seen yet. Choose its mode before it sends anything.")

                Choice {
                    label: qsTr("Privacy of %1").arg(page.wanted)
                    options: page.modes
                    onChosen: mode => page.change(page.wanted, page.wanted, mode)
                }
            }
        }
        Placeholder {
            visible: page.wanted === "" && page.apps.length === 0
            iconName: "app"
            title: qsTr("No apps seen yet")
            text: qsTr("Each appears here with its first notification. To set one before that, type its name.")
        }
        Caption {
            Layout.margins: Theme.tiny
            text: qsTr("Password managers and authenticators are ignored from the start, so they are not listed. Login codes and keys are masked in every mode.")
        }
    }
}
