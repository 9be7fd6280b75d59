pragma Singleton
import QtQuick

// The closed choices of a rule or a template.
QtObject {
    readonly property var actions: [
        { value: "ignore", icon: "eye-off", label: qsTr("Ignore"), help: qsTr("Leave it out of digests") },
        { value: "hold", icon: "clock", label: qsTr("Hold"), help: qsTr("Keep it for the next digest") },
        { value: "digest", icon: "digest", label: qsTr("Digest"), help: qsTr("Give it an entry, in a template") },
        { value: "notify", icon: "bell", label: qsTr("Alert"), help: qsTr("Interrupt me at once") },
        { value: "raise", icon: "up", label: qsTr("Raise"), help: qsTr("It needs me, and ranks first") },
        { value: "show", icon: "eye", label: qsTr("Show"), help: qsTr("Let its popup through a quiet mode") }
    ]
    readonly property var intents: Object.keys(Intents.labels).map(value => ({ value, label: Intents.labels[value] }))
    readonly property var flags: [
        { value: "direct", label: qsTr("Direct messages") },
        { value: "mentions_me", label: qsTr("Mentions of me") },
        { value: "bots", label: qsTr("From bots") },
        { value: "bulk", label: qsTr("Newsletters") }
    ]
    readonly property var days: ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].map((value, index) => ({ value, label: Qt.locale().dayName((index + 1) % 7, Locale.ShortFormat) }))
    readonly property var urgencies: [
        { value: "low", label: qsTr("Low") },
        { value: "normal", label: qsTr("Normal") },
        { value: "critical", label: qsTr("Critical") }
    ]
    readonly property var sources: [
        { value: "notification", label: qsTr("Notifications") },
        { value: "github", label: qsTr("GitHub") },
        { value: "calendar", label: qsTr("Calendar") },
        { value: "system", label: qsTr("System") },
        { value: "push", label: qsTr("Push") },
        { value: "mcp", label: qsTr("Agents") }
    ]
    readonly property var triggers: [
        { value: "manual", label: qsTr("I ask") },
        { value: "schedule", label: qsTr("Scheduled") },
        { value: "return", label: qsTr("I come back") },
        { value: "event", label: qsTr("Before an event") },
        { value: "watch", label: qsTr("A watch wakes") },
        { value: "batch", label: qsTr("A quiet batch") },
        { value: "source", label: qsTr("A source has news") },
        { value: "telemetry", label: qsTr("A system change") },
        { value: "start", label: qsTr("Start-up") }
    ]

    function actionIcon(action: string): string {
        return actions.find(option => option.value === action)?.icon ?? "rule";
    }

    // A changed copy, since a binding notices only a new object.
    function changed(object: var, key: string, value: var): var {
        return Object.assign({}, object, { [key]: value });
    }
}
