import QtQuick
import QtQuick.Layouts
import Kit

RowBase {
    id: span

    required property Api.SpanView row
    required property int depth
    required property bool open

    text: {
        const [from, to] = [Format.day(row.start), Format.day(row.end)];
        if (from !== to)
            return qsTr("%1 to %2").arg(from).arg(to);
        const [start, end] = [Format.clock(row.start), Format.clock(row.end)];
        return `${from} ${start === end ? start : qsTr("%1 to %2").arg(start).arg(end)}`;
    }
    pressable: row.episodes > 1
    leftPadding: Theme.small + Math.min(depth, 6) * Theme.medium
    verticalPadding: Theme.small
    Accessible.description: row.summary

    contentItem: RowLayout {
        spacing: Theme.small - 2

        Icon {
            Layout.alignment: Qt.AlignTop
            Layout.topMargin: 1
            name: !span.pressable ? "dot" : span.open ? "down" : "forward"
            color: span.open ? Theme.accent : Theme.muted
        }
        ColumnLayout {
            spacing: 1

            RowLayout {
                Label {
                    text: span.text
                    font: Theme.control
                    lines: 1
                    Accessible.ignored: true
                }
                Tag {
                    visible: span.pressable
                    text: qsTr("%1 events").arg(span.row.episodes)
                }
            }
            Label {
                visible: !span.open
                text: span.row.summary
                muted: true
                lines: 3
            }
        }
    }
}
