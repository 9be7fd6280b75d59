pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The last seven days: how much came in, how much was digested, and how little interrupted.
Card {
    id: chart

    readonly property var days: week.result.days ?? []
    readonly property int most: Math.max(1, ...days.map(day => Math.max(day.received, day.digested)))
    readonly property var series: [
        { key: "received", label: qsTr("received"), tone: Qt.alpha(Theme.outline, 0.55) },
        { key: "digested", label: qsTr("digested"), tone: Theme.accent },
        { key: "interrupted", label: qsTr("interrupted"), tone: Theme.text }
    ]
    readonly property int barHeight: Theme.bodySize * 4

    Accessible.role: Accessible.Chart
    Accessible.name: qsTr("The last seven days")

    Query {
        id: week

        method: "Week"
    }
    RowLayout {
        spacing: Theme.large

        ColumnLayout {
            Layout.fillWidth: false
            spacing: 2

            Caption {
                text: qsTr("Last 7 days")
                font: Theme.tag
            }
            Repeater {
                model: chart.series

                RowLayout {
                    id: total

                    required property var modelData

                    spacing: Theme.tiny + 1

                    Rectangle {
                        implicitWidth: Theme.small
                        implicitHeight: Theme.small
                        radius: 2
                        color: total.modelData.tone
                    }
                    Label {
                        Layout.fillWidth: false
                        text: Format.number(chart.days.reduce((sum, day) => sum + day[total.modelData.key], 0))
                        font: Theme.strong
                    }
                    Caption {
                        text: total.modelData.label
                    }
                }
            }
        }
        Row {
            id: columns

            Layout.fillWidth: true
            Layout.preferredWidth: 1
            Layout.preferredHeight: chart.barHeight + Theme.bodySize + Theme.small

            Repeater {
                model: chart.days

                Item {
                    id: day

                    required property var modelData

                    width: columns.width / chart.days.length
                    height: columns.height
                    Accessible.role: Accessible.StaticText
                    Accessible.name: `${Format.day(modelData.day)}: ${chart.series.map(one => `${modelData[one.key]} ${one.label}`).join(", ")}`

                    Row {
                        anchors.horizontalCenter: parent.horizontalCenter
                        spacing: 1

                        Repeater {
                            model: chart.series

                            Rectangle {
                                required property var modelData
                                readonly property int value: day.modelData[modelData.key]

                                y: chart.barHeight - height
                                width: Math.min(Theme.medium, Math.floor(day.width / 5))
                                height: value ? Math.max(3, chart.barHeight * Math.min(1, value / chart.most)) : 1
                                radius: 2
                                color: value ? modelData.tone : Theme.line
                            }
                        }
                    }
                    Caption {
                        anchors.horizontalCenter: parent.horizontalCenter
                        anchors.bottom: parent.bottom
                        text: Format.date(day.modelData.day).toLocaleDateString(Qt.locale(), "ddd")
                        Accessible.ignored: true
                    }
                    HoverHandler {
                        id: pointer
                    }
                    Tip {
                        text: day.Accessible.name
                        wanted: pointer.hovered
                    }
                }
            }
        }
    }
}
