pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../rules"

// What unfolds under an entry: its actions, then its sources or the reasons for it.
ColumnLayout {
    id: details

    required property var row
    property var ready: []
    property string showing: "sources"

    // Reading the count makes this run again once the installed apps are known.
    readonly property string app: Shell.host.applications && row.app_ids.find(id => Shell.host.installedName(id)) || ""
    readonly property var furtherActions: [
        row.link_host && app && { value: "app", icon: "app", label: qsTr("Open %1").arg(Shell.host.installedName(app)) },
        { value: "thread", icon: "timeline", label: qsTr("Show its thread") },
        ...ready.map(rule => ({ value: rule.token, icon: "rule", label: rule.label })),
        { value: "rule", icon: "rule", label: qsTr("Make a rule from this") },
        { value: "agent", icon: "send", label: qsTr("Send to agent"), help: row.shareable ? "" : qsTr("Only for apps that you share") }
    ].filter(Boolean)

    function act(action: string): void {
        if (action === "app")
            Shell.host.openApp(app);
        else if (action === "thread")
            Shell.open("thread", { thread: row.subject_id, subject: row.subject });
        else if (action === "rule")
            Shell.open("behavior", { entry: row.id });
        else if (action === "agent")
            Responses.handOff(row.id);
        else if (ready.some(rule => rule.token === action))
            RuleSaver.save(action, true);
    }

    spacing: Theme.small
    Component.onCompleted: if (!Shell.host.applications) Shell.host.findApplications()

    Button {
        visible: details.row.link_host !== "" || details.app !== ""
        Layout.leftMargin: Theme.controlHeight + Theme.medium
        Layout.bottomMargin: 2
        Layout.fillWidth: true
        Layout.maximumWidth: Math.ceil(implicitWidth)
        // A long host loses its start, never the end that says whose it is.
        text: qsTr("Open %1").arg(details.row.link_host || Shell.host.installedName(details.app))
        elide: Text.ElideLeft
        iconName: details.row.link_host ? "external" : "app"
        compact: true
        onClicked: details.row.link_host ? Shell.openLink(details.row.link) : details.act("app")
    }

    RowLayout {
        spacing: 2

        Segmented {
            Layout.maximumWidth: implicitWidth + Theme.large
            label: qsTr("Evidence")
            options: [{ value: "sources", label: qsTr("Sources") }, { value: "why", label: qsTr("Why this?") }]
            value: details.showing
            onChosen: value => details.showing = value
        }
        Item {
            Layout.fillWidth: true
            Layout.horizontalStretchFactor: 1
        }
        IconButton {
            visible: details.row.state === "open"
            iconName: "snooze"
            text: qsTr("Snooze")
            onClicked: delays.show()

            Menu {
                id: delays

                options: [15, 60, 180, 1440].map(minutes => ({ value: minutes, label: minutes < 1440 ? qsTr("For %1").arg(Format.duration(minutes)) : qsTr("Until tomorrow") }))
                onChosen: minutes => Responses.snooze(details.row.id, minutes)
            }
        }
        IconButton {
            iconName: "useful"
            text: qsTr("Useful")
            checked: details.row.useful === true
            onClicked: Responses.rate(details.row.id, true)
        }
        IconButton {
            iconName: "not-useful"
            text: qsTr("Not useful")
            checked: details.row.useful === false
            onClicked: Responses.rate(details.row.id, false)
        }
        IconButton {
            Layout.rightMargin: -Theme.tiny
            iconName: "more"
            text: qsTr("More actions")
            // A ready rule's token expires, so it is fetched as the menu opens.
            onClicked: offering.run({ entry: details.row.id })

            Command {
                id: offering

                function open(ready: var): void {
                    details.ready = ready;
                    further.show();
                }

                method: "ReadyRules"
                quiet: true
                onSucceeded: result => open(result.ready)
                onFailed: open([])
            }
            Menu {
                id: further

                options: details.furtherActions
                onChosen: action => details.act(action)
            }
        }
    }

    Citations {
        visible: details.showing === "sources"
        Layout.bottomMargin: Theme.medium
        request: ({ id: details.row.id })
    }
    Reasons {
        visible: details.showing === "why"
        Layout.bottomMargin: Theme.medium
        entry: details.row.id
    }
}
