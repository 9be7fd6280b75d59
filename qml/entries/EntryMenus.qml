pragma ComponentBehavior: Bound
import QtQuick
import Kit

// The snooze choices and the further actions. They drop from a row, and outlast it.
Item {
    id: menus

    required property Triage triage
    // As they were when the menu opened.
    property list<string> ids
    property Api.RowView row

    function cover(item: Item): void {
        const corner = item.mapToItem(parent, 0, 0);
        [x, y, width, height] = [corner.x, corner.y, item.width, Math.min(item.height, Theme.barHeight)];
    }

    function snoozeChoices(): var {
        const inHours = hours => Format.clock(new Date(Date.now() + hours * 60 * Format.minute).toISOString());
        const inDays = days => new Date(Date.now() + days * 24 * 60 * Format.minute).toLocaleDateString(Qt.locale(), qsTr("d MMM"));
        const at = hour => Format.clock(new Date(new Date().setHours(hour, 0)).toISOString());
        return [
            { value: "1h", label: qsTr("For 1 hour"), note: inHours(1) },
            { value: "3h", label: qsTr("For 3 hours"), note: inHours(3) },
            { value: "tomorrow", label: qsTr("Until tomorrow"), note: at(9) },
            { value: "next week", label: qsTr("Until next week"), note: inDays(7 - (new Date().getDay() + 6) % 7) },
            { value: "14d", label: qsTr("For 2 weeks"), note: inDays(14) },
            { value: "30d", label: qsTr("For 30 days"), note: inDays(30) },
            { value: "", label: qsTr("Another time…") }
        ].map((option, index) => Object.assign({ key: String(index + 1) }, option));
    }

    function showFurther(): void {
        further.options = [
            ...ready.ready.map(rule => ({ value: rule.token, icon: "rule", label: rule.label })),
            { value: "rule", icon: "edit", label: qsTr("Make a rule from this") },
            { value: "thread", icon: "timeline", label: qsTr("Show its thread") },
            { value: "agent", icon: "send", label: qsTr("Send to agent"), help: row.shareable ? "" : qsTr("Only for apps that you share") }
        ];
        further.show();
    }

    Connections {
        target: menus.triage

        function onSnoozeWanted(ids: list<string>, under: Item): void {
            menus.ids = ids;
            menus.cover(under);
            delays.options = menus.snoozeChoices();
            delays.show();
        }

        // A ready rule's token expires, so it is fetched as the menu opens.
        function onMoreWanted(row: Api.RowView, under: Item): void {
            menus.row = row;
            menus.cover(under);
            ready.take({});
            offering.run({ entry: row.id });
        }
    }
    Command {
        id: offering

        method: "ReadyRules"
        into: Api.ReadyList { id: ready }
        quiet: true
        onSucceeded: menus.showFurther()
        onFailed: menus.showFurther()
    }
    Menu {
        id: delays

        options: []
        onChosen: until => until ? menus.triage.snooze(menus.ids, until) : typing.setSource("SnoozeDialog.qml", { ids: menus.ids, triage: menus.triage })
    }
    Menu {
        id: further

        options: []
        onChosen: action => {
            if (action === "thread")
                Shell.open("thread", { thread: menus.row.subject_id, subject: menus.row.subject });
            else if (action === "rule")
                Shell.open("behavior", { entry: menus.row.id });
            else if (action === "agent")
                Responses.handOff(menus.row.id);
            else
                Responses.saveRule(action);
        }
    }
    Loader {
        id: typing
    }
}
