pragma ComponentBehavior: Bound
import QtQuick
import Kit

Page {
    title: qsTr("Quiet and alerts")
    query: settings
    spacing: Theme.huge

    Preferences {
        id: settings
    }
    Query {
        method: "Desktop"
        into: Api.DesktopView { id: desktop }
    }
    Command {
        id: sweep

        method: "Sweep"
        into: Api.Swept { id: swept }
        onSucceeded: Shell.toast(Format.count(swept.cleared, qsTr("%1 popup cleared"), qsTr("%1 popups cleared")))
    }

    AutomaticQuiet {}

    PassThrough {
        title: qsTr("What always gets through")
        help: qsTr("Focus and Batch hold every other popup, also those of ignored and counted apps.")
        preferences: settings

        Banner {
            text: desktop.notes.join(" ")
        }
    }

    Section {
        title: qsTr("Alerts")

        Group {
            Flag {
                key: "alert_sound"
                text: qsTr("Alert sound")
                subtitle: qsTr("Where your notification server plays sounds")
            }
            Flag {
                key: "private_alerts"
                text: qsTr("Private alerts")
                subtitle: qsTr("Always leave all content out")
            }
            Flag {
                key: "private_sharing"
                text: qsTr("Private on a shared screen")
                subtitle: qsTr("Leave it out while the screen is cast, on Wayland")
            }
        }
        Card {
            SettingWords {
                preferences: settings
                key: "paging_sites"
                label: qsTr("Sites that may page you")
                help: qsTr("Their critical notifications interrupt. Well-known paging services already do.")
                prompt: qsTr("Add a site")
                placeholderText: qsTr("Add a site, like oncall.example.com")
            }
        }
    }

    Group {
        title: qsTr("Closing popups")

        Flag {
            key: "quiet.close_muted"
            text: qsTr("Close muted popups")
            subtitle: qsTr("As they appear, where your notification server allows it")
        }
        Flag {
            id: clearing

            key: "quiet.clear_distractions"
            text: qsTr("Clear distractions")
            subtitle: qsTr("Close promotions and nags when focus starts, and before an alert")
        }
        ListRow {
            visible: clearing.on
            text: qsTr("What is on screen now")
            subtitle: qsTr("Each popup that is cleared shows in the timeline")

            Button {
                text: qsTr("Clear now")
                busy: sweep.busy
                onClicked: sweep.run({})
            }
        }
    }

    component Flag: SettingSwitch {
        preferences: settings
    }
}
