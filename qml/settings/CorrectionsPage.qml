pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

Page {
    id: page

    function said(verdict: string): string {
        return ({ "needs-me": qsTr("Needs me"), "not-for-me": qsTr("Not for me"), urgent: qsTr("Urgent"), "can-wait": qsTr("Can wait") })[verdict] ?? verdict;
    }

    function toneOf(verdict: string): color {
        return ({ "needs-me": Theme.accent, urgent: Theme.danger, "can-wait": Theme.teal })[verdict] ?? Theme.muted;
    }

    title: qsTr("Corrections")
    query: corrections
    spacing: Theme.small
    actions: Button {
        visible: list.count > 0
        text: qsTr("Clear all")
        flat: true
        danger: true
        compact: true
        onClicked: clearing.open()
    }

    Query {
        id: corrections

        method: "Corrections"
        into: Api.CorrectionList { id: made }
    }
    Command {
        id: remove

        method: "DeleteCorrection"
    }
    Dialog {
        id: clearing

        title: Format.count(list.count, qsTr("Delete %1 correction?"), qsTr("Delete all %1 corrections?"))
        message: qsTr("Everything is judged again without them. Rules and people stay. This cannot be undone.")
        acceptText: qsTr("Delete")
        danger: true
        onAccepted: remove.run({ all: true })
    }

    Caption {
        visible: list.count > 0
        Layout.margins: Theme.tiny
        text: qsTr("Each carries over to notifications like it, until you delete it. A rule outranks them all.")
    }
    Group {
        visible: list.count > 0

        Rows {
            id: list

            rows: made.corrections

            delegate: RowBase {
                id: correction

                required property Api.CorrectionView row

                text: row.quote
                pressable: false
                topPadding: Theme.tiny + 2

                contentItem: ColumnLayout {
                    spacing: 2

                    RowLayout {
                        Layout.rightMargin: -Theme.tiny
                        spacing: Theme.small

                        Tag {
                            text: page.said(correction.row.verdict)
                            tone: page.toneOf(correction.row.verdict)
                        }
                        Caption {
                            text: Format.dotted([!correction.text.startsWith(correction.row.author) && correction.row.author, correction.row.place, correction.row.app_label, Format.day(correction.row.at)])
                            lines: 1
                            horizontalAlignment: Text.AlignLeft
                        }
                        IconButton {
                            iconName: "trash"
                            text: qsTr("Delete correction")
                            Accessible.description: correction.text
                            onClicked: remove.run({ id: correction.row.id }, () => Shell.toast(qsTr("Correction deleted")))
                        }
                    }
                    Label {
                        text: correction.text
                        font: Theme.control
                        lines: 2
                        Accessible.ignored: true
                    }
                    Caption {
                        text: correction.row.affects ? Format.count(correction.row.affects, qsTr("Also affects %1 other notification"), qsTr("Also affects %1 other notifications")) : qsTr("Affects nothing else now")
                    }
                    Repeater {
                        model: correction.row.examples

                        Caption {
                            required property string modelData

                            Layout.leftMargin: Theme.medium
                            text: `“${modelData}”`
                            lines: 1
                        }
                    }
                }
            }
        }
    }
    Placeholder {
        visible: list.count === 0
        iconName: "edit"
        title: qsTr("No corrections")
        text: qsTr("Mark an entry Needs me, Not for me, Urgent or Can wait. It is listed here, with what it changes.")
    }
}
