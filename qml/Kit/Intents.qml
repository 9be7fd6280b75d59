pragma Singleton
import QtQuick

// How each intent looks. Its icon has the intent's own name.
QtObject {
    readonly property var labels: ({
            failure: qsTr("Failure"),
            review: qsTr("Review"),
            deadline: qsTr("Deadline"),
            meeting: qsTr("Meeting"),
            assignment: qsTr("Assignment"),
            mention: qsTr("Mention"),
            request: qsTr("Request"),
            completion: qsTr("Completion"),
            system: qsTr("System"),
            update: qsTr("Update")
        })
    readonly property var tones: ({
            failure: Theme.danger,
            review: Theme.violet,
            deadline: Theme.warning,
            meeting: Theme.teal,
            assignment: Theme.accent,
            mention: Theme.accent,
            request: Theme.accent,
            completion: Theme.success,
            system: Theme.muted,
            update: Theme.muted
        })
}
