pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Kit

// One entry: who, where and when, then their own words. Pressing it opens it in place.
// Long lists scroll through it, so it has no layouts, and what few rows need is in loaders.
FocusScope {
    id: entry

    required property int index
    required property Api.RowView row
    required property Triage triage
    required property bool isCursor
    required property bool showsActions

    readonly property bool hovered: head.hovered
    readonly property bool expanded: triage.expanded === row.id
    readonly property bool selected: triage.selected.includes(row.id)
    readonly property bool closed: row.section === "handled"
    readonly property bool isNew: row.unseen && !closed && (!triage.removes || Date.parse(row.at) > Shell.leftAt)
    readonly property string appIcon: Shell.host.appIcon(row.app_names)
    readonly property string second: closed ? Format.dotted([row.closed_because, row.line]) : row.line || row.app
    readonly property string comingAt: closed ? "" : row.snoozed_until || (Date.parse(row.event_at) > Format.now ? row.event_at : row.due)
    readonly property string time: {
        if (!comingAt)
            return Format.shortAge(row.at);
        if (row.snoozed_until)
            return qsTr("until %1").arg(Format.soon(comingAt));
        if (Format.minutesUntil(comingAt) < 0)
            return qsTr("overdue");
        const when = Format.minutesUntil(comingAt) < 60 ? Format.countdown(comingAt) : Format.soon(comingAt);
        return comingAt === row.event_at && row.intent !== "deadline" ? when : qsTr("due %1").arg(when);
    }

    signal pressed
    signal grew

    function takeFocus(): void {
        head.focus = true;
    }

    implicitHeight: head.height + (expanded ? details.height : 0)
    // By file name, so that the panel starts without loading what only an opened row needs.
    onExpandedChanged: details.load()
    Component.onCompleted: if (expanded) details.load()
    // One that waits to be reused is only left undrawn, and Tab and screen readers would still find it.
    ListView.onPooled: visible = false
    ListView.onReused: visible = true

    RowFrame {
        x: head.x
        width: head.width
        height: entry.height
        hovered: head.hovered || entry.expanded
        selected: entry.selected
        isCursor: entry.isCursor
    }

    T.AbstractButton {
        id: head

        readonly property int pad: Theme.small - 1

        x: Math.max(Theme.tiny + 2, Math.round((entry.width - Theme.pageWidth) / 2))
        width: entry.width - 2 * x
        height: words.y + words.height + pad
        text: entry.row.headline
        focus: true
        hoverEnabled: true
        activeFocusOnTab: entry.ListView.isCurrentItem || activeFocus
        Accessible.role: Accessible.Button
        Accessible.name: text
        Accessible.description: Format.dotted([entry.selected && qsTr("Selected"), entry.isNew && qsTr("New"), entry.row.vip && qsTr("VIP"), entry.row.opened && qsTr("Opened"), entry.row.app, entry.row.where, entry.time, entry.second])
        onPressed: {
            entry.pressed();
            forceActiveFocus();
        }
        onClicked: entry.triage.expand(entry.row.id)
        Keys.onReturnPressed: event => event.isAutoRepeat || entry.triage.go(entry.row)
        Keys.onEnterPressed: event => event.isAutoRepeat || entry.triage.go(entry.row)

        Rectangle {
            x: 3
            y: badge.y + (badge.height - height) / 2
            width: Theme.small - 2
            height: width
            radius: width / 2
            color: Theme.accent
            visible: entry.isNew
        }
        AppBadge {
            id: badge

            x: Theme.medium
            y: head.pad + 3
            source: entry.appIcon
            kind: entry.row.app_kind
            intent: entry.row.intent
            dimmed: entry.closed
            selected: entry.selected
            selectable: entry.triage.selected.length > 0 || picker.containsMouse
        }
        Row {
            id: first

            readonly property real room: end.x - x - Theme.small - (star.visible ? star.width + spacing : 0)

            x: badge.x + badge.width + Theme.small + 2
            y: head.pad
            spacing: Theme.tiny

            Label {
                id: title

                width: Math.min(Math.ceil(implicitWidth), first.room)
                text: entry.row.title
                font: entry.closed || entry.row.opened ? Theme.body : Theme.strong
                muted: entry.closed
                lines: entry.expanded ? 6 : 1
                horizontalAlignment: Text.AlignLeft
                Accessible.ignored: true
            }
            Icon {
                id: star

                y: 2
                visible: entry.row.vip
                name: visible ? "star" : ""
                color: Theme.warning
                size: Theme.bodySize
            }
            Label {
                // With no icon of its own, the app has to be named.
                readonly property string where: Format.dotted([entry.row.where, (!entry.appIcon || !entry.row.where) && entry.second !== entry.row.app && entry.row.title !== entry.row.app && entry.row.app])

                anchors.baseline: title.baseline
                width: first.room - title.width - first.spacing
                visible: where !== "" && width > 2 * Theme.large
                text: `\u200e· ${where}`
                muted: true
                lines: 1
                horizontalAlignment: Text.AlignLeft
                Accessible.ignored: true
            }
        }
        Row {
            id: end

            x: head.width - width - (actions.active ? actions.width + Theme.small : Theme.small + 2)
            y: head.pad + 1
            spacing: Theme.tiny

            Icon {
                y: 1
                visible: entry.row.opened && !entry.closed
                name: visible ? "eye" : ""
                color: Theme.muted
                size: Theme.bodySize
            }
            Caption {
                text: entry.time
                color: !entry.comingAt || entry.row.snoozed_until ? Theme.muted : Format.minutesUntil(entry.comingAt) < 60 ? Theme.danger : Theme.warning
                lines: 1
                Accessible.ignored: true
            }
        }
        Label {
            id: words

            x: first.x
            y: first.y + title.height + 2
            width: head.width - x - Theme.small - 2 - (note.active ? note.width + Theme.small : 0)
            text: entry.second
            muted: !entry.expanded
            lines: entry.expanded ? 0 : 1
            horizontalAlignment: Text.AlignLeft
            Accessible.ignored: true
        }
        Loader {
            id: note

            x: head.width - width - Theme.small
            y: words.y
            active: entry.row.by_model || entry.row.sources > 1

            sourceComponent: Tag {
                implicitHeight: Theme.bodySize + 3
                text: entry.row.by_model ? qsTr("By model") : Format.number(entry.row.sources)
                tone: entry.row.by_model ? Theme.violet : Theme.muted
            }
        }
        // A press on the icon selects, as does one with Ctrl anywhere.
        MouseArea {
            anchors.fill: parent
            onPressed: mouse => {
                mouse.accepted = picker.containsMouse || (mouse.modifiers & (Qt.ControlModifier | Qt.ShiftModifier)) !== 0;
            }
            onClicked: picker.pick()
        }
        MouseArea {
            id: picker

            function pick(): void {
                entry.pressed();
                head.forceActiveFocus();
                entry.triage.select(entry.row.id);
            }

            width: first.x - Theme.tiny
            height: 2 * badge.y + badge.height
            hoverEnabled: true
            onClicked: pick()
        }
        Loader {
            id: actions

            x: head.width - width - Theme.tiny
            y: 2
            active: entry.showsActions || entry.expanded

            sourceComponent: RowActions {
                row: entry.row
                triage: entry.triage
            }
        }
    }

    Loader {
        id: details

        function load(): void {
            entry.takeFocus();
            setSource(entry.expanded ? "EntryDetails.qml" : "", { row: entry.row, triage: entry.triage });
        }

        x: head.x + Theme.medium
        y: head.height
        width: entry.width - 2 * x
        onHeightChanged: if (entry.expanded) entry.grew()
    }
}
