pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// What earned no entry, folded: first to its apps, then to their records.
Group {
    id: rest

    required property string digest
    required property var apps
    property bool expanded: false

    readonly property int total: apps.reduce((sum, app) => sum + app.count, 0)

    visible: apps.length > 0

    ListRow {
        text: qsTr("The rest")
        subtitle: Format.dotted(rest.apps.map(app => `${app.app_label} ${app.count}`))
        subtitleLines: 1
        iconName: "memory"
        tone: Theme.muted
        pressable: true
        onClicked: rest.expanded = !rest.expanded

        Caption {
            text: rest.total
        }
        Icon {
            name: rest.expanded ? "up" : "down"
            color: Theme.muted
        }
    }
    Rows {
        visible: rest.expanded
        rows: rest.expanded ? rest.apps : []
        key: "app"

        delegate: ColumnLayout {
            id: app

            required property var row
            property bool expanded: false

            spacing: 0

            ListRow {
                divided: true
                text: app.row.app_label
                subtitle: Format.dotted([app.row.counted && qsTr("Only counted, so no text was kept"), app.row.dropped && qsTr("%1 removed to make room").arg(app.row.dropped)])
                pressable: !app.row.counted
                onClicked: if (pressable) app.expanded = !app.expanded

                Caption {
                    text: app.row.count
                }
                Icon {
                    name: app.row.counted ? "lock" : app.expanded ? "up" : "down"
                    color: Theme.muted
                }
            }
            Loader {
                Layout.fillWidth: true
                Layout.margins: Theme.medium
                Layout.topMargin: 0
                active: app.expanded
                visible: active

                sourceComponent: Citations {
                    request: ({ id: rest.digest, app: app.row.app })
                }
            }
        }
    }
}
