pragma Singleton
import QtQuick

// How each intent looks. Its icon has the intent's own name.
QtObject {
    readonly property list<Option> all: [
        Option { value: "failure"; label: qsTr("Failure") },
        Option { value: "review"; label: qsTr("Review") },
        Option { value: "deadline"; label: qsTr("Deadline") },
        Option { value: "meeting"; label: qsTr("Meeting") },
        Option { value: "assignment"; label: qsTr("Assignment") },
        Option { value: "mention"; label: qsTr("Mention") },
        Option { value: "request"; label: qsTr("Request") },
        Option { value: "completion"; label: qsTr("Completion") },
        Option { value: "system"; label: qsTr("System") },
        Option { value: "update"; label: qsTr("Update") }
    ]

    function tone(intent: string): color {
        return ({
            failure: Theme.danger,
            review: Theme.violet,
            deadline: Theme.warning,
            meeting: Theme.teal,
            assignment: Theme.accent,
            mention: Theme.accent,
            request: Theme.accent,
            completion: Theme.success
        })[intent] ?? Theme.muted;
    }
}
