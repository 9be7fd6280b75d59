pragma Singleton
import QtQuick

// The closed choices of a rule or a template.
QtObject {
    readonly property list<Option> actions: [
        Option { value: "ignore"; icon: "eye-off"; label: qsTr("Ignore"); help: qsTr("Leave it out of digests") },
        Option { value: "hold"; icon: "clock"; label: qsTr("Hold"); help: qsTr("Keep it for the next digest") },
        Option { value: "digest"; icon: "digest"; label: qsTr("Digest"); help: qsTr("Give it an entry, in a template") },
        Option { value: "notify"; icon: "bell"; label: qsTr("Alert"); help: qsTr("Interrupt me at once") },
        Option { value: "raise"; icon: "up"; label: qsTr("Raise"); help: qsTr("It needs me, and ranks first") },
        Option { value: "show"; icon: "eye"; label: qsTr("Show"); help: qsTr("Let its popup through a quiet mode") }
    ]
    readonly property list<Option> intents: Intents.all
    readonly property list<Option> flags: [
        Option { value: "direct"; label: qsTr("Direct messages") },
        Option { value: "mentions_me"; label: qsTr("Mentions of me") },
        Option { value: "bots"; label: qsTr("From bots") },
        Option { value: "bulk"; label: qsTr("Newsletters") }
    ]
    readonly property list<Option> days: [
        Option { value: "mon"; label: Qt.locale().dayName(1, Locale.ShortFormat) },
        Option { value: "tue"; label: Qt.locale().dayName(2, Locale.ShortFormat) },
        Option { value: "wed"; label: Qt.locale().dayName(3, Locale.ShortFormat) },
        Option { value: "thu"; label: Qt.locale().dayName(4, Locale.ShortFormat) },
        Option { value: "fri"; label: Qt.locale().dayName(5, Locale.ShortFormat) },
        Option { value: "sat"; label: Qt.locale().dayName(6, Locale.ShortFormat) },
        Option { value: "sun"; label: Qt.locale().dayName(0, Locale.ShortFormat) }
    ]
    readonly property list<Option> urgencies: [
        Option { value: "low"; label: qsTr("Low") },
        Option { value: "normal"; label: qsTr("Normal") },
        Option { value: "critical"; label: qsTr("Critical") }
    ]
    readonly property list<Option> sources: [
        Option { value: "notification"; label: qsTr("Notifications") },
        Option { value: "github"; label: qsTr("GitHub") },
        Option { value: "calendar"; label: qsTr("Calendar") },
        Option { value: "system"; label: qsTr("System") },
        Option { value: "push"; label: qsTr("Push") },
        Option { value: "mcp"; label: qsTr("Agents") }
    ]
    readonly property list<Option> triggers: [
        Option { value: "manual"; label: qsTr("I ask") },
        Option { value: "schedule"; label: qsTr("Scheduled") },
        Option { value: "return"; label: qsTr("I come back") },
        Option { value: "event"; label: qsTr("Before an event") },
        Option { value: "watch"; label: qsTr("A watch wakes") },
        Option { value: "batch"; label: qsTr("A quiet batch") },
        Option { value: "source"; label: qsTr("A source has news") },
        Option { value: "telemetry"; label: qsTr("A system change") },
        Option { value: "start"; label: qsTr("Start-up") }
    ]

    function actionIcon(action: string): string {
        return actions.find(option => option.value === action)?.icon ?? "rule";
    }

    // A changed copy, since a binding notices only a new object.
    function changed(object: var, key: string, value: var): var {
        return Object.assign({}, object, { [key]: value });
    }
}
