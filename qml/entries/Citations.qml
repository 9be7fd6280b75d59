pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The raw records behind an entry, or behind one app's share of the rest.
ColumnLayout {
    id: citations

    // With an app, `entry` is a digest, and each record can be corrected.
    required property string entry
    property string app
    readonly property int missing: cited.total - records.count

    Layout.fillWidth: true
    spacing: Theme.small

    Query {
        id: query

        method: "Citations"
        args: ({ id: citations.entry, app: citations.app || null })
        into: Api.CitationPage { id: cited }
    }
    Banner {
        kind: "error"
        text: query.error
    }
    Rows {
        id: records

        rows: cited.citations
        spacing: Theme.small - 2

        delegate: Card {
            id: record

            required property Api.CitationView row

            padding: Theme.small + 2
            spacing: 2
            radius: Theme.radius
            color: Theme.hover
            border.width: 0

            RowLayout {
                Caption {
                    text: Format.dotted([record.row.app_label, record.row.repeats > 1 && qsTr("%1 times").arg(record.row.repeats)])
                    font: Theme.tag
                    lines: 1
                    horizontalAlignment: Text.AlignLeft
                }
                Caption {
                    Layout.fillWidth: false
                    text: Format.moment(record.row.at)
                }
            }
            Label {
                visible: text !== ""
                text: record.row.title
                font: Theme.control
            }
            Label {
                visible: text !== ""
                text: record.row.body
            }
            Loader {
                Layout.topMargin: Theme.tiny
                Layout.alignment: Qt.AlignRight
                active: citations.app !== ""
                visible: active

                sourceComponent: Corrections {
                    verdicts: Responses.verdicts.filter(verdict => ["needs-me", "urgent"].includes(verdict.value))
                    about: `${record.row.title} ${record.row.body}`
                    onChosen: verdict => Responses.correct([record.row.id], Format.brief(record.row.title || record.row.body), verdict)
                }
            }
        }
    }
    Caption {
        visible: citations.missing > 0
        text: Format.count(citations.missing, qsTr("%1 earlier source is not shown."), qsTr("%1 earlier sources are not shown."))
        horizontalAlignment: Text.AlignHCenter
    }
}
