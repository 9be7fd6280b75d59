pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../rules"

// Where the attention of the last days went.
Page {
    id: page

    property int days: 7
    readonly property bool empty: report.received + report.interruptions + report.waiting.answered === 0

    query: counts
    spacing: Theme.large

    Query {
        id: counts

        method: "Report"
        args: ({ days: page.days })
        into: Api.ReportView { id: report }
    }
    Command {
        id: preview

        method: "PreviewRule"
        into: Api.PreviewView { id: offer }
        onSucceeded: offer.token ? RuleSaver.save(offer.token, true) : Shell.complain(offer.refusal)
    }

    Segmented {
        label: qsTr("Period")
        options: [{ value: 1, label: qsTr("Today") }, { value: 7, label: qsTr("7 days") }, { value: 30, label: qsTr("30 days") }]
        value: page.days
        onChosen: value => page.days = value
    }
    Placeholder {
        visible: page.empty
        Layout.topMargin: 4 * Theme.huge
        iconName: "report"
        title: page.days === 1 ? qsTr("Nothing has arrived today") : qsTr("Nothing to report yet")
        text: qsTr("As notifications arrive, this shows how many needed you, when they came, and who sent them.")
    }
    ColumnLayout {
        visible: !page.empty
        spacing: page.spacing

        Card {
            RowLayout {
                uniformCellSizes: true

                Figure {
                    value: Format.number(report.received)
                    label: qsTr("Received")
                    tone: Series.received
                }
                Figure {
                    value: Format.number(report.needed_you)
                    label: qsTr("Needed you")
                    tone: Series.needed
                }
                Figure {
                    value: Format.number(report.interruptions)
                    label: qsTr("Interruptions")
                    tone: Series.interrupted
                }
            }
            Columns {
                hourly: report.days.length === 1
                label: hourly ? qsTr("By hour") : qsTr("By day")
                volumes: hourly ? report.hours : report.days
            }
            Caption {
                text: qsTr("Interruptions are OmaDigest’s alerts. %1").arg(report.popups ? Format.count(report.popups, qsTr("Apps showed %1 popup."), qsTr("Apps showed %1 popups.")) : "").trim()
            }
        }
        ClosingOffer {}
        Group {
            visible: report.noisy.length > 0
            title: qsTr("Never needed you")

            Rows {
                rows: report.noisy

                delegate: ListRow {
                    id: noisy

                    required property Api.NoisySource row

                    text: row.name
                    subtitle: Format.dotted([row.app !== row.name && row.app, qsTr("%1 received").arg(Format.number(row.received)), row.draft.unless.length > 0 && qsTr("mentions will get through")])

                    Button {
                        text: qsTr("Mute")
                        compact: true
                        Accessible.name: noisy.row.label
                        onClicked: if (!preview.busy) preview.run({ draft: noisy.row.draft.plain })
                    }
                }
            }
        }
        Section {
            visible: report.days.length > 1
            title: qsTr("By hour")

            Card {
                Columns {
                    hourly: true
                    label: qsTr("By hour")
                    volumes: report.hours
                }
            }
        }
        Sources {
            totals: report
        }
        Waits {
            waiting: report.waiting
        }
        Effects {
            effects: report.corrections
        }
    }
}
