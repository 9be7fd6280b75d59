pragma Singleton
import QtQuick
import Kit

// What the user can do about an entry. It is not in the row, because most of these remove their row.
QtObject {
    readonly property Command closing: Command { method: "Done" }
    readonly property Command reopening: Command { method: "Undo" }
    readonly property Command snoozing: Command { method: "Snooze" }
    readonly property Command ledger: Command { method: "Watches" }
    readonly property Command waking: Command { method: "CancelWatch" }
    readonly property Command rating: Command { method: "Feedback" }
    readonly property Command handing: Command { method: "Handoff" }

    function done(id: string): void {
        closing.run({ id }, result => Shell.toast(qsTr("Marked done"), qsTr("Undo"), () => reopen(result.entries[0].id)));
    }

    function reopen(id: string): void {
        reopening.run({ id });
    }

    function snooze(id: string, minutes: int): void {
        snoozing.run({ id, minutes }, result => {
            const entry = result.entries[0];
            Shell.toast(qsTr("Snoozed until %1").arg(Format.moment(entry.snoozed_until)), qsTr("Undo"), () => wake(entry.id));
        });
    }

    function wake(id: string): void {
        ledger.run({}, result => result.watches.filter(watch => watch.entry === id).forEach(watch => waking.run({ id: watch.id })));
    }

    function rate(id: string, useful: bool): void {
        rating.run({ id, useful });
    }

    function handOff(id: string): void {
        handing.run({ id }, () => Shell.toast(qsTr("Sent to your agent")));
    }
}
