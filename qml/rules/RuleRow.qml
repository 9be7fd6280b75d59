import QtQuick
import Kit

// One stored rule, with its switch and its menu.
ListRow {
    id: line

    required property Api.RuleView row
    required property int index
    required property int total

    signal switched(bool on)
    // "edit", "up", "down" or "delete".
    signal chosen(string action)

    function span(minutes: int): string {
        return minutes < 48 * 60 ? Format.duration(Math.max(1, minutes)) : qsTr("%1 days").arg(Math.floor(minutes / (24 * 60)));
    }

    text: row.name
    iconName: RuleOptions.actionIcon(row.action)
    tone: row.enabled ? Theme.accent : Theme.muted
    subtitle: Format.dotted([
        row.description.startsWith(row.name.replace(/…$/, "")) ? "" : row.description,
        row.hits ? Format.count(row.hits, qsTr("Matched %1 time"), qsTr("Matched %1 times")) : qsTr("Not matched yet"),
        row.last_hit_at ? qsTr("Last: %1").arg(Format.moment(row.last_hit_at)) : "",
        row.until ? qsTr("%1 left").arg(line.span(Format.minutesUntil(row.until))) : ""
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
