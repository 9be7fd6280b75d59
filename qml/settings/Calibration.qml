pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The user's outcomes as counts, and which way each thread leans because of them.
Section {
    id: section

    readonly property var outcomes: [
        { key: "read", label: qsTr("Read") },
        { key: "useful", label: qsTr("Useful") },
        { key: "not-useful", label: qsTr("Not useful") },
        { key: "handoff", label: qsTr("To agent") },
        { key: "watch-cancelled", label: qsTr("Cancelled") }
    ]

    title: qsTr("Your feedback")
    help: qsTr("It only nudges timing. It never outranks urgency, a rule or privacy, and no profile is kept.")

    Query {
        id: calibration

        method: "Calibration"
    }
    Group {
        RowLayout {
            Layout.margins: Theme.medium
            spacing: Theme.tiny

            Repeater {
                model: section.outcomes

                ColumnLayout {
                    id: outcome

                    required property var modelData

                    Layout.preferredWidth: 1
                    spacing: 0

                    Label {
                        text: calibration.result.outcomes?.[outcome.modelData.key] ?? 0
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
            rows: calibration.result.threads ?? []
            key: "subject_id"

            delegate: ListRow {
                id: thread

                required property var row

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
