pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Page {
    id: page

    function storeName(name: string): string {
        return ({ items: qsTr("Notifications"), digests: qsTr("Digests"), episodes: qsTr("Timeline events"), watches: qsTr("Watches") })[name] ?? name;
    }

    function confirm(title: string, message: string, request: var): void {
        confirmation.title = title;
        confirmation.message = `${message} ${qsTr("This cannot be undone.")}`;
        confirmation.request = JSON.stringify(request);
        confirmation.open();
    }

    title: qsTr("Data")
    query: storage

    Query {
        id: storage

        method: "Storage"
        into: Api.StorageView { id: kept }
    }
    Query {
        method: "Privacy"
        into: Api.PrivacyView { id: privacy }
    }
    Command {
        id: forget

        method: "Forget"
        into: Api.ErasureView { id: gone }
        onSucceeded: Shell.toast(gone.erased.items ? Format.count(gone.erased.items, qsTr("%1 notification deleted"), qsTr("%1 notifications deleted")) : qsTr("Deleted"))
    }
    Dialog {
        id: confirmation

        // What Forget is asked, as JSON.
        property string request

        title: ""
        acceptText: qsTr("Delete")
        danger: true
        onAccepted: forget.run(JSON.parse(request))
    }

    Group {
        title: qsTr("On this machine")
        help: qsTr("%1 in all. The oldest goes by itself.").arg(Format.bytes(kept.bytes))

        Rows {
            rows: kept.stores

            delegate: ListRow {
                id: store

                required property Api.StoreView row

                text: page.storeName(row.name)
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
                options: privacy.apps.filter(app => app.mode !== "ignore").map(app => ({ value: app.app, label: app.label }))
                onChosen: app => page.confirm(qsTr("Forget %1?").arg(options.find(option => option.value === app).label), qsTr("Its notifications go, with every entry, timeline event, watch, person and correction that draws on them."), { app })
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
            subtitle: qsTr("Notifications, digests, the timeline, watches, people and corrections")
            name: qsTr("Delete everything")
            onWanted: page.confirm(qsTr("Delete everything?"), qsTr("Every notification, digest, timeline event, watch, person and correction goes."), { all: true })
        }
    }

    Group {
        title: qsTr("Folders")

        Folder {
            text: qsTr("Stored data")
            subtitle: kept.folder
        }
        Folder {
            text: qsTr("Settings, rules and templates")
            subtitle: kept.config_folder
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
