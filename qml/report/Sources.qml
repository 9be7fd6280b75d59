pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The apps, people or channels that sent the most.
Section {
    id: section

    required property Api.ReportView totals
    property string by: "apps"
    property bool showsAll: false

    readonly property list<Api.SourceVolume> sources: by === "apps" ? totals.apps : by === "people" ? totals.people : totals.places
    readonly property int most: Math.max(1, ...sources.map(each => each.received))

    title: qsTr("Where it came from")

    Segmented {
        label: section.title
        options: [{ value: "apps", label: qsTr("Apps") }, { value: "people", label: qsTr("People") }, { value: "places", label: qsTr("Channels") }]
        value: section.by
        onChosen: value => {
            section.by = value;
            section.showsAll = false;
        }
    }
    Card {
        padding: 0
        spacing: 0

        Rows {
            id: shown

            Layout.topMargin: Theme.tiny + 2
            Layout.bottomMargin: Theme.tiny + 2
            visible: count > 0
            rows: section.showsAll ? section.sources : section.sources.slice(0, 6)
            batch: 6

            delegate: RowBase {
                id: source

                required property Api.SourceVolume row

                text: row.name
                pressable: false
                divided: false
                verticalPadding: Theme.tiny + 2
                Accessible.description: row.counted ? qsTr("%1 received, only counted").arg(row.received) : Series.spoken(row)

                contentItem: ColumnLayout {
                    spacing: Theme.tiny

                    RowLayout {
                        spacing: Theme.small - 2

                        Label {
                            Layout.maximumWidth: Math.ceil(implicitWidth)
                            text: source.text
                            font: Theme.control
                            lines: 1
                            Accessible.ignored: true
                        }
                        Caption {
                            Layout.preferredWidth: Theme.bodySize * 4
                            text: section.by === "apps" ? "" : source.row.app
                            lines: 1
                            horizontalAlignment: Text.AlignLeft
                        }
                        Caption {
                            Layout.fillWidth: false
                            text: source.row.counted ? qsTr("only counted") : source.row.needed_you ? qsTr("%1 needed you").arg(Format.number(source.row.needed_you)) : ""
                            color: source.row.counted ? Theme.muted : Series.needed
                            Accessible.ignored: true
                        }
                        Label {
                            Layout.fillWidth: false
                            Layout.minimumWidth: Theme.bodySize * 2
                            text: Format.number(source.row.received)
                            font: Theme.strong
                            horizontalAlignment: Text.AlignRight
                            Accessible.ignored: true
                        }
                    }
                    Bar {
                        Layout.fillWidth: true
                        value: source.row.received
                        part: source.row.needed_you
                        most: section.most
                    }
                }
            }
        }
        RowBase {
            visible: shown.count < section.sources.length || section.showsAll
            text: section.showsAll ? qsTr("Show fewer") : qsTr("Show %1 more").arg(section.sources.length - shown.count)
            onClicked: section.showsAll = !section.showsAll

            contentItem: Label {
                text: (parent as RowBase)?.text ?? ""
                font: Theme.control
                color: Theme.accent
                horizontalAlignment: Text.AlignHCenter
                Accessible.ignored: true
            }
        }
        Caption {
            visible: shown.count === 0
            Layout.margins: Theme.large
            text: qsTr("None in this time. Apps that are only counted give no names.")
            horizontalAlignment: Text.AlignHCenter
        }
    }
}
