pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Page {
    id: page

    readonly property var storeNames: ({ items: qsTr("Notifications"), digests: qsTr("Digests"), episodes: qsTr("Timeline events"), watches: qsTr("Watches") })

    function confirm(title: string, message: string, request: var): void {
        confirmation.title = title;
        confirmation.message = `${message} ${qsTr("This cannot be undone.")}`;
        confirmation.request = request;
        confirmation.open();
    }

    title: qsTr("Data")
    query: storage

    Query {
        id: storage

        method: "Storage"
    }
    Query {
        id: privacy

        method: "Privacy"
    }
    Command {
        id: forget

        method: "Forget"
        onSucceeded: result => Shell.toast(result.erased.items ? Format.count(result.erased.items, qsTr("%1 notification deleted"), qsTr("%1 notifications deleted")) : qsTr("Deleted"))
    }
    Dialog {
        id: confirmation

        property var request

        title: ""
        acceptText: qsTr("Delete")
        danger: true
        onAccepted: forget.run(request)
    }

    Group {
        title: qsTr("On this machine")
        help: qsTr("%1 in all. The oldest goes by itself.").arg(Format.bytes(storage.result.bytes ?? 0))

        Rows {
            rows: storage.result.stores ?? []
            key: "name"

            delegate: ListRow {
                id: store

                required property var row

                text: page.storeNames[row.name] ?? row.name
                subtitle: Format.count(row.days, qsTr("Kept for up to %1 day"), qsTr("Kept for up to %1 days"))

                ColumnLayout {
                    Layout.preferredWidth: Theme.bodySize * 9
                    spacing: Theme.tiny

                    Caption {
                        text: qsTr("%1 of %2").arg(Format.number(store.row.count)).arg(Format.number(store.row.limit))
                        horizontalAlignment: Text.AlignRight
                    }
                    Meter {
                        label: store.text
                        value: store.row.count
                        limit: store.row.limit
                    }
                }
            }
        }
    }

    Group {
        title: qsTr("Delete")
        help: qsTr("Deleted text is overwritten on disk. Settings, rules and templates stay.")

        ListRow {
            text: qsTr("One app")
            subtitle: qsTr("Its notifications, and all that quotes them")

            Choice {
                enabled: options.length > 0
                label: qsTr("App to forget")
                options: (privacy.result.apps ?? []).filter(app => app.mode !== "ignore").map(app => ({ value: app.app, label: app.label }))
                onChosen: app => page.confirm(qsTr("Forget %1?").arg(options.find(option => option.value === app).label), qsTr("Its notifications go, with every entry, timeline event and watch that draws on them."), { app })
            }
        }
        Deletion {
            text: qsTr("Notification history")
            subtitle: qsTr("What other sources reported stays")
            name: qsTr("Delete history")
            onWanted: page.confirm(qsTr("Delete the notification history?"), qsTr("All that came from notifications goes, and your notification server's history is not imported again."), { history: true })
        }
        Deletion {
            text: qsTr("Everything")
            subtitle: qsTr("Notifications, digests, the timeline and watches")
            name: qsTr("Delete everything")
            onWanted: page.confirm(qsTr("Delete everything?"), qsTr("Every notification, digest, timeline event and watch goes."), { all: true })
        }
    }

    Group {
        title: qsTr("Folders")

        Folder {
            text: qsTr("Stored data")
            subtitle: storage.result.folder ?? ""
        }
        Folder {
            text: qsTr("Settings, rules and templates")
            subtitle: storage.result.config_folder ?? ""
        }
    }

    component Deletion: ListRow {
        id: deletion

        required property string name

        signal wanted

        Button {
            text: qsTr("Delete…")
            danger: true
            Accessible.name: deletion.name
            onClicked: deletion.wanted()
        }
    }

    component Folder: ListRow {
        id: folder

        rightPadding: Theme.small

        IconButton {
            iconName: "copy"
            text: qsTr("Copy path")
            Accessible.description: folder.text
            onClicked: {
                Shell.copy(folder.subtitle);
                Shell.toast(qsTr("Path copied"));
            }
        }
    }
}
