import QtQuick
import Kit

// One stored rule, with its switch and its menu.
ListRow {
    id: line

    required property var row
    required property int index
    required property int total

    signal switched(bool on)
    // "edit", "up", "down" or "delete".
    signal chosen(string action)

    text: row.name
    iconName: RuleOptions.actionIcon(row.action)
    tone: row.enabled ? Theme.accent : Theme.muted
    subtitle: Format.dotted([
        row.description.startsWith(row.name.replace(/…$/, "")) ? "" : row.description,
        row.hits ? Format.count(row.hits, qsTr("Matched %1 time"), qsTr("Matched %1 times")) : qsTr("Not matched yet")
    ])

    Switch {
        text: qsTr("Use “%1”").arg(line.row.name)
        on: line.row.enabled
        onSwitched: on => line.switched(on)
    }
    IconButton {
        iconName: "more"
        text: qsTr("Change “%1”").arg(line.row.name)
        onClicked: menu.show()

        Menu {
            id: menu

            options: [
                { value: "edit", icon: "edit", label: qsTr("Edit") },
                line.index > 0 && { value: "up", icon: "up", label: qsTr("Move up") },
                line.index < line.total - 1 && { value: "down", icon: "down", label: qsTr("Move down") },
                { value: "delete", icon: "trash", label: qsTr("Delete"), danger: true }
            ].filter(Boolean)
            onChosen: action => line.chosen(action)
        }
    }
}
