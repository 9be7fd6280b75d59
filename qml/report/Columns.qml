pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// A column for each day or hour: what needed the user in front of all that came, and a dot for interruptions.
Item {
    id: chart

    required property string label
    required property list<Api.Volume> volumes
    property bool hourly: false

    readonly property int most: Math.max(1, ...volumes.map(each => each.received))
    // The next round number, so that the scale can be read.
    readonly property int ceiling: {
        const unit = Math.max(1, 10 ** Math.floor(Math.log10(most)) / 2);
        return unit * Math.ceil(most / unit);
    }
    readonly property int plotHeight: Theme.bodySize * 6
    readonly property real slot: (width - scaleLabel.width - Theme.tiny) / Math.max(1, volumes.length)
    readonly property int labelEvery: hourly ? 6 : volumes.length > 7 ? 7 : 1

    function heightOf(count: int): int {
        return count ? Math.max(2, Math.round(plotHeight * Math.min(1, count / ceiling))) : 0;
    }

    function nameOf(id: string): string {
        return hourly ? Format.clock(`2000-01-01T${id.padStart(2, "0")}:00:00`) : Format.date(id).toLocaleDateString(Qt.locale(), volumes.length > 7 ? qsTr("d MMM") : "ddd");
    }

    Layout.fillWidth: true
    Layout.topMargin: Theme.tiny
    implicitHeight: plotHeight + Theme.medium + scaleLabel.height
    Accessible.role: Accessible.Chart
    Accessible.name: label

    Divider {
        width: chart.slot * chart.volumes.length
    }
    Divider {
        y: chart.plotHeight
        width: chart.slot * chart.volumes.length
    }
    Caption {
        id: scaleLabel

        anchors.right: parent.right
        y: -height / 2
        text: Format.number(chart.ceiling)
        lines: 1
        Accessible.ignored: true
    }
    Repeater {
        model: chart.volumes

        Item {
            id: column

            required property Api.Volume modelData
            required property int index
            readonly property int barWidth: Math.min(Theme.huge + Theme.tiny, Math.floor(chart.slot * 0.72))

            x: Math.round(index * chart.slot)
            width: Math.round(chart.slot)
            height: chart.height
            Accessible.role: Accessible.StaticText
            Accessible.name: `${chart.nameOf(modelData.id)}: ${Series.spoken(modelData)}`

            Repeater {
                model: 2

                Rectangle {
                    required property int index

                    x: Math.round((column.width - width) / 2)
                    y: chart.plotHeight - height
                    width: column.barWidth
                    height: chart.heightOf(index ? column.modelData.needed_you : column.modelData.received)
                    topLeftRadius: index && column.modelData.needed_you < column.modelData.received ? 0 : 3
                    topRightRadius: topLeftRadius
                    color: index ? Series.needed : pointer.hovered ? Theme.outline : Series.received
                }
            }
            Rectangle {
                anchors.horizontalCenter: parent.horizontalCenter
                y: chart.plotHeight + Theme.tiny
                visible: column.modelData.interruptions > 0
                width: Math.min(column.barWidth, height + 2 * (column.modelData.interruptions - 1))
                height: Theme.tiny + 1
                radius: height / 2
                color: Series.interrupted
            }
            Caption {
                x: Math.max(-column.x, Math.round((column.width - width) / 2))
                anchors.bottom: parent.bottom
                visible: (chart.hourly ? column.index : chart.volumes.length - 1 - column.index) % chart.labelEvery === 0
                text: chart.nameOf(column.modelData.id)
                lines: 1
                Accessible.ignored: true
            }
            HoverHandler {
                id: pointer
            }
            Tip {
                text: column.Accessible.name
                wanted: pointer.hovered
            }
        }
    }
}
