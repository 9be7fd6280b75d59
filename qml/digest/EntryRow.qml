pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// One entry. Pressing it unfolds its actions and its sources.
FocusScope {
    id: entry

    required property var row
    property bool expanded: false
    property int detailLines: 3

    readonly property bool isOpen: row.state === "open"
    readonly property bool isDone: row.state === "done"
    readonly property bool settled: !isOpen && row.state !== "noted"
    readonly property string standing: {
        if (row.snoozed_until)
            return qsTr("Snoozed until %1").arg(Format.moment(row.snoozed_until));
        return ({ done: qsTr("Done"), resolved: qsTr("Resolved"), superseded: qsTr("Has newer news"), over: qsTr("Over"), expired: qsTr("Expired") })[row.state] ?? "";
    }
    readonly property bool upcoming: isOpen && !!row.event_at && Date.parse(row.event_at) > Format.now

    function toggleDone(): void {
        if (isOpen)
            Responses.done(row.id);
        else if (isDone)
            Responses.reopen(row.id);
    }

    function comeIntoView(): void {
        let view = parent;
        while (view && !(view instanceof Scroller))
            view = view.parent;
        (view as Scroller)?.glideTo(entry);
    }

    // By file name, so that the panel starts without loading what only an unfolded entry needs.
    function unfold(): void {
        details.setSource(expanded ? "EntryDetails.qml" : "", { row: Qt.binding(() => entry.row) });
    }

    Layout.fillWidth: true
    implicitHeight: head.height + (expanded ? details.height : 0)
    onExpandedChanged: unfold()
    Keys.onDeletePressed: toggleDone()
    Keys.onRightPressed: expanded = true
    Keys.onLeftPressed: {
        head.forceActiveFocus(Qt.TabFocusReason);
        expanded = false;
    }

    RowBase {
        id: head

        width: entry.width
        focus: true
        divided: entry.y > 0
        rightPadding: Theme.small
        text: entry.row.headline
        Accessible.description: `${Intents.labels[entry.row.intent]}. ${entry.row.detail}`
        onClicked: entry.expanded = !entry.expanded

        contentItem: Item {
            implicitHeight: words.height

            IconTile {
                id: tile

                y: 1
                name: entry.row.intent
                tone: entry.settled ? Theme.muted : Intents.tones[entry.row.intent]
            }
            Column {
                id: words

                x: tile.width + Theme.medium
                width: parent.width - x - (tick.active ? tick.width : 0) - Theme.tiny
                spacing: 2

                Label {
                    width: words.width
                    text: entry.row.headline
                    font: Theme.control
                    muted: entry.settled
                    lines: entry.expanded ? 0 : 2
                    Accessible.ignored: true
                }
                Label {
                    width: words.width
                    visible: text !== ""
                    text: entry.row.detail
                    muted: true
                    lines: entry.expanded ? 0 : entry.detailLines
                }
                Row {
                    id: meta

                    width: words.width
                    topPadding: 2
                    spacing: Theme.small - 2

                    Loader {
                        anchors.verticalCenter: origin.verticalCenter
                        active: entry.standing !== "" || entry.upcoming
                        visible: active

                        sourceComponent: Tag {
                            text: entry.standing || (entry.row.intent === "deadline" ? qsTr("Due %1") : qsTr("Starts %1")).arg(Format.countdown(entry.row.event_at))
                            tone: entry.isDone || entry.row.state === "resolved" ? Theme.success : entry.standing ? Theme.muted : tile.tone
                        }
                    }
                    Loader {
                        anchors.verticalCenter: origin.verticalCenter
                        active: entry.row.by_model
                        visible: active

                        sourceComponent: Tag {
                            text: qsTr("By model")
                            iconName: "model"
                            tone: Theme.violet
                        }
                    }
                    Caption {
                        id: origin

                        width: meta.width - x
                        text: Format.dotted([Format.age(entry.row.at), entry.row.apps.join(", "), entry.row.sources.length > 1 && qsTr("%1 sources").arg(entry.row.sources.length)])
                        lines: 1
                        horizontalAlignment: Text.AlignLeft
                    }
                }
            }
            Loader {
                id: tick

                anchors.right: parent.right
                y: 1
                active: entry.isOpen || entry.isDone

                sourceComponent: DoneButton {
                    done: entry.isDone
                    Accessible.description: entry.row.headline
                    onClicked: entry.toggleDone()
                }
            }
        }
    }

    Loader {
        id: details

        x: Theme.medium
        y: head.height
        width: entry.width - 2 * x
        // Its sources arrive after it has opened, and should not end up below the fold.
        onHeightChanged: if (entry.expanded && head.activeFocus) layingOut.restart()
    }
    Timer {
        id: layingOut

        interval: 30
        onTriggered: entry.comeIntoView()
    }
}
