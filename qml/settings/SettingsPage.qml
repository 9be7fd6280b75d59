import QtQuick
import Kit

Page {
    spacing: Theme.medium

    Group {
        Link {
            route: "behavior"
            iconName: "rule"
            text: qsTr("Behavior")
            subtitle: qsTr("Rules, schedule, and what may interrupt you")
        }
        Link {
            route: "privacy"
            iconName: "privacy"
            tone: Theme.success
            text: qsTr("Privacy")
            subtitle: qsTr("What is kept from each app, and who may read it")
        }
        Link {
            route: "templates"
            iconName: "template"
            tone: Theme.teal
            text: qsTr("Templates")
            subtitle: qsTr("The sections of a digest, and when each shape fits")
        }
    }
    Group {
        Link {
            route: "sources"
            iconName: "source"
            tone: Theme.warning
            text: qsTr("Sources")
            subtitle: qsTr("GitHub, calendars, this system and scripts")
        }
        Link {
            route: "model"
            iconName: "model"
            tone: Theme.violet
            text: qsTr("Model")
            subtitle: qsTr("An optional language model to write digests")
        }
    }
    Group {
        Link {
            route: "data"
            iconName: "data"
            tone: Theme.muted
            text: qsTr("Data")
            subtitle: qsTr("What is stored, and deleting it")
        }
        Link {
            route: "keys"
            iconName: "keyboard"
            tone: Theme.muted
            text: qsTr("Keyboard")
            subtitle: qsTr("Every shortcut")
        }
    }
    Caption {
        text: qsTr("OmaDigest %1").arg(Shell.host.version)
        horizontalAlignment: Text.AlignHCenter
    }

    component Link: ListRow {
        required property string route

        leads: true
        onClicked: Shell.open(route)
    }
}
