pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// How long people's asks took to be dealt with.
Section {
    id: section

    required property Api.WaitingView waiting
    readonly property int most: Math.max(1, ...waiting.spans.map(span => span.count))

    title: qsTr("How long people waited")

    Card {
        RowLayout {
            visible: section.waiting.answered > 0
            uniformCellSizes: true

            Figure {
                value: Series.span(section.waiting.median_minutes)
                label: qsTr("Typically")
            }
            Figure {
                value: Series.span(section.waiting.longest_minutes)
                label: qsTr("At most")
            }
            Figure {
                value: Format.number(section.waiting.answered)
                label: qsTr("Dealt with")
            }
        }
        ColumnLayout {
            visible: section.waiting.answered > 0
            spacing: Theme.tiny

            Repeater {
                model: section.waiting.spans

                RowLayout {
                    id: span

                    required property Api.WaitSpan modelData
                    required property int index
                    readonly property Api.WaitSpan before: section.waiting.spans[index - 1] ?? null

                    spacing: Theme.small

                    Caption {
                        Layout.fillWidth: false
                        Layout.preferredWidth: Theme.bodySize * 6.5
                        text: {
                            const [from, to] = [span.before?.up_to_minutes ?? 0, span.modelData.up_to_minutes].map(Format.duration);
                            return !span.before ? qsTr("Up to %1").arg(to) : span.modelData.up_to_minutes ? qsTr("%1 to %2").arg(from).arg(to) : qsTr("Over %1").arg(from);
                        }
                        lines: 1
                    }
                    Bar {
                        Layout.fillWidth: true
                        value: span.modelData.count
                        part: value
                        most: section.most
                    }
                    Label {
                        Layout.fillWidth: false
                        Layout.minimumWidth: Theme.bodySize * 2
                        text: Format.number(span.modelData.count)
                        font: span.modelData.count ? Theme.strong : Theme.body
                        muted: !span.modelData.count
                        horizontalAlignment: Text.AlignRight
                    }
                }
            }
        }
        Divider {
            visible: section.waiting.answered > 0
            Layout.fillWidth: true
        }
        ColumnLayout {
            visible: section.waiting.answered > 0
            spacing: Theme.tiny + 2

            Caption {
                text: qsTr("Who typically waited longest")
            }
            Repeater {
                model: section.waiting.people

                RowLayout {
                    id: person

                    required property Api.PersonWait modelData

                    spacing: Theme.small - 2

                    Label {
                        Layout.maximumWidth: Math.ceil(implicitWidth)
                        text: person.modelData.name
                        font: Theme.control
                        lines: 1
                    }
                    Caption {
                        Layout.preferredWidth: Theme.bodySize * 4
                        text: Format.dotted([person.modelData.app, Format.count(person.modelData.count, qsTr("%1 ask"), qsTr("%1 asks"))])
                        lines: 1
                        horizontalAlignment: Text.AlignLeft
                    }
                    Label {
                        Layout.fillWidth: false
                        text: Series.span(person.modelData.median_minutes)
                        font: Theme.strong
                    }
                }
            }
        }
        Caption {
            visible: section.waiting.answered === 0
            text: qsTr("When you deal with what somebody asked, the time that it took shows here.")
        }
        Banner {
            iconName: "clock"
            text: section.waiting.open ? Format.count(section.waiting.open, qsTr("%1 is still waiting, for %2"), qsTr("%1 are still waiting, the first for %2")).arg(Series.span(section.waiting.oldest_open_minutes)) : ""

            Button {
                text: qsTr("Show")
                compact: true
                Accessible.name: qsTr("Show who is waiting")
                onClicked: Shell.open("now")
            }
        }
    }
}
