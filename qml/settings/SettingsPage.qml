import QtQuick
import Kit

Page {
    spacing: Theme.medium

    Command {
        id: save

        method: "SetSetting"
    }

    Group {
        PageLink {
            route: "behavior"
            iconName: "rule"
            text: qsTr("Behavior")
            subtitle: qsTr("Rules, people, and what may interrupt you")
        }
        PageLink {
            route: "privacy"
            iconName: "privacy"
            tone: Theme.success
            text: qsTr("Privacy")
            subtitle: qsTr("What is kept from each app, and who may read it")
        }
        PageLink {
            route: "templates"
            iconName: "template"
            tone: Theme.teal
            text: qsTr("Templates")
            subtitle: qsTr("The sections of a digest, and when each shape fits")
        }
    }
    Group {
        PageLink {
            route: "sources"
            iconName: "source"
            tone: Theme.warning
            text: qsTr("Sources")
            subtitle: qsTr("GitHub, calendars, this system and scripts")
        }
        PageLink {
            route: "model"
            iconName: "model"
            tone: Theme.violet
            text: qsTr("Model")
            subtitle: qsTr("An optional language model to write digests")
        }
    }
    Group {
        PageLink {
            route: "data"
            iconName: "data"
            tone: Theme.muted
            text: qsTr("Data")
            subtitle: qsTr("What is stored, and deleting it")
        }
        PageLink {
            route: "keys"
            iconName: "keyboard"
            tone: Theme.muted
            text: qsTr("Keyboard")
            subtitle: qsTr("Every shortcut")
        }
    }
    Group {
        ListRow {
            iconName: "eye"
            tone: Theme.muted
            text: qsTr("Colours")
            verticalPadding: Theme.tiny + 2

            Segmented {
                label: qsTr("Colours")
                options: [{ value: "system", label: qsTr("System") }, { value: "light", label: qsTr("Light") }, { value: "dark", label: qsTr("Dark") }]
                value: Daemon.status.color_scheme
                onChosen: scheme => save.run({ key: "color_scheme", value: scheme })
            }
        }
        LoginSwitch {
            tone: Theme.muted
        }
        PageLink {
            route: "welcome"
            iconName: "refresh"
            tone: Theme.muted
            text: qsTr("Run the setup again")
        }
    }
    Caption {
        text: qsTr("OmaDigest %1").arg(Shell.host.version)
        horizontalAlignment: Text.AlignHCenter
    }
}
