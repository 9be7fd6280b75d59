pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../entries"

// What earned no entry, folded: first to its apps, then to their records.
Group {
    id: rest

    required property string digest
    required property list<Api.RestView> apps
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

        delegate: ColumnLayout {
            id: share

            required property Api.RestView row
            property bool expanded: false

            spacing: 0

            ListRow {
                divided: true
                text: share.row.app_label
                subtitle: Format.dotted([share.row.counted && qsTr("Only counted, so no text was kept"), share.row.dropped && qsTr("%1 removed to make room").arg(share.row.dropped)])
                pressable: !share.row.counted
                onClicked: if (pressable) share.expanded = !share.expanded

                Caption {
                    text: share.row.count
                }
                Icon {
                    name: share.row.counted ? "lock" : share.expanded ? "up" : "down"
                    color: Theme.muted
                }
            }
            Loader {
                Layout.fillWidth: true
                Layout.margins: Theme.medium
                Layout.topMargin: 0
                active: share.expanded
                visible: active

                sourceComponent: Citations {
                    entry: rest.digest
                    app: share.row.app
                }
            }
        }
    }
}
