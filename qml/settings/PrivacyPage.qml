pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Page {
    id: page

    readonly property string wanted: filter.text.trim()
    readonly property list<Api.AppPrivacy> apps: known.apps.filter(app => `${app.label} ${app.app}`.toLowerCase().includes(wanted.toLowerCase()))

    function meaning(mode: string): string {
        return known.modes.find(each => each.mode === mode)?.meaning ?? "";
    }

    title: qsTr("Privacy")
    query: privacy

    Query {
        id: privacy

        method: "Privacy"
        into: Api.PrivacyView { id: known }
    }
    PrivacyChange {
        id: change

        onMade: Shell.toast(qsTr("%1 is set to %2").arg(label).arg(modeName))
    }

    Card {
        spacing: Theme.small

        Repeater {
            model: change.modes

            RowLayout {
                id: mode

                required property Option modelData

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
                    text: page.meaning(mode.modelData.value)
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

                delegate: ListRow {
                    id: app

                    required property Api.AppPrivacy row

                    text: row.label
                    subtitle: Format.dotted([row.mode === "ignore" ? qsTr("Nothing kept") : Format.count(row.items, qsTr("%1 notification"), qsTr("%1 notifications")), row.warning])
                    verticalPadding: Theme.small - 1

                    ModeChoice {
                        Layout.preferredWidth: Theme.bodySize * 8.5
                        label: qsTr("Privacy of %1").arg(app.row.label)
                        value: app.row.mode
                        onChosen: mode => change.ask(app.row.app, app.row.label, mode)
                    }
                }
            }
        }
        Group {
            visible: page.wanted !== "" && page.apps.length === 0

            ListRow {
                text: page.wanted
                subtitle: qsTr("Not seen yet. Choose its mode before it sends anything.")

                ModeChoice {
                    label: qsTr("Privacy of %1").arg(page.wanted)
                    onChosen: mode => change.ask(page.wanted, page.wanted, mode)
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

    component ModeChoice: Choice {
        options: change.modes.map(mode => ({ value: mode.value, label: mode.label, icon: mode.icon, help: page.meaning(mode.value) }))
    }
}
