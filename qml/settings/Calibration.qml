pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The user's outcomes as counts, and which way each thread leans because of them.
Section {
    id: section

    readonly property list<Option> outcomes: [
        Option { value: "read"; label: qsTr("Read") },
        Option { value: "useful"; label: qsTr("Useful") },
        Option { value: "not-useful"; label: qsTr("Not useful") },
        Option { value: "handoff"; label: qsTr("To agent") },
        Option { value: "watch-cancelled"; label: qsTr("Cancelled") }
    ]

    title: qsTr("Your feedback")
    help: qsTr("It only nudges timing. It never outranks urgency, a rule or privacy, and no profile is kept.")

    Query {
        method: "Calibration"
        into: Api.CalibrationView { id: calibration }
    }
    Group {
        RowLayout {
            Layout.margins: Theme.medium
            spacing: Theme.tiny

            Repeater {
                model: section.outcomes

                ColumnLayout {
                    id: outcome

                    required property Option modelData

                    Layout.preferredWidth: 1
                    spacing: 0

                    Label {
                        text: calibration.plain.outcomes?.[outcome.modelData.value] ?? 0
                        font: Theme.heading
                        horizontalAlignment: Text.AlignHCenter
                    }
                    Caption {
                        text: outcome.modelData.label
                        lines: 1
                        horizontalAlignment: Text.AlignHCenter
                    }
                }
            }
        }
        Rows {
            rows: calibration.threads

            delegate: ListRow {
                id: thread

                required property Api.LeanView row

                divided: true
                text: row.subject
                leads: true
                onClicked: Shell.open("thread", { thread: row.subject_id, subject: row.subject })

                Tag {
                    text: thread.row.lean === "surface" ? qsTr("Comes sooner") : qsTr("Can wait")
                    tone: thread.row.lean === "surface" ? Theme.accent : Theme.muted
                }
            }
        }
    }
}
