pragma Singleton
import QtQuick
import Kit
import "../rules"

// What the user can do about entries. It is not in a row, because most of these remove their row.
// `what` names the entries in the message that follows.
QtObject {
    id: responses

    readonly property list<Option> verdicts: [
        Option { value: "needs-me"; key: "m"; icon: "assignment"; label: qsTr("Needs me") },
        Option { value: "not-for-me"; key: "n"; icon: "not-for-me"; label: qsTr("Not for me") },
        Option { value: "urgent"; key: "u"; icon: "urgent"; label: qsTr("Urgent") },
        Option { value: "can-wait"; key: "w"; icon: "moon"; label: qsTr("Can wait") }
    ]
    readonly property bool busy: closing.busy || snoozing.busy || correcting.busy || reopening.busy
    // One for each step taken here: a rule's id, or "" for what the daemon takes back itself.
    property list<string> steps

    readonly property Command closing: Command { method: "Done" }
    readonly property Command snoozing: Command { method: "Snooze"; into: Api.EntryList { id: asleep } }
    readonly property Command correcting: Command { method: "Correct"; into: Api.Corrected { id: corrected } }
    readonly property Command reopening: Command { method: "Undo" }
    readonly property Command undoing: Command { method: "Undo"; into: Api.Undone { id: undone } }
    readonly property Command seeing: Command { method: "Seen"; into: Api.MarkedSeen { id: marked } }
    readonly property Command going: Command { method: "Go"; into: Api.WayView { id: way } }
    readonly property Command handing: Command { method: "Handoff" }

    signal cameBack(string entry)

    function did(message: string, rule: string): void {
        steps.push(rule);
        Shell.toast(message, qsTr("Undo"), () => undo());
    }

    function done(ids: list<string>, what: string): void {
        closing.run({ ids }, () => did(qsTr("Done: %1").arg(what), ""));
    }

    // `until` is as it would be typed: "3h", "tomorrow".
    function snooze(ids: list<string>, what: string, until: string): void {
        snoozing.run({ ids, until }, () => did(qsTr("Snoozed until %1: %2").arg(Format.until(asleep.entries[0].snoozed_until)).arg(what), ""));
    }

    function verdictLabel(verdict: string): string {
        return verdicts.find(option => option.value === verdict)?.label ?? "";
    }

    function correct(ids: list<string>, what: string, verdict: string): void {
        correcting.run({ id: ids[0], also: ids.slice(1), verdict }, () => {
            if (!corrected.note) {
                did(qsTr("%1: %2").arg(verdictLabel(verdict)).arg(what), "");
                return;
            }
            // The note points to Done, so the cursor must be back on what stayed.
            steps.push("");
            Shell.complain(corrected.note);
            cameBack(ids.length === 1 ? ids[0] : "");
        });
    }

    function reopen(id: string, what: string): void {
        reopening.run({ id }, () => did(qsTr("Back in the list: %1").arg(what), ""));
    }

    function markSeen(): void {
        seeing.run({}, () => did(Format.count(marked.seen, qsTr("%1 notification marked seen"), qsTr("%1 notifications marked seen")), ""));
    }

    function saveRule(token: string): void {
        RuleSaver.save(token, true, (rule, message) => did(message, rule));
    }

    function undo(): void {
        const rule = steps.pop();
        if (rule) {
            RuleSaver.deleting.run({ id: rule }, () => Shell.toast(qsTr("Rule undone")));
            return;
        }
        undoing.run({}, () => {
            const entries = undone.entries;
            const step = verdictLabel(undone.step) || ({ done: qsTr("Done"), snooze: qsTr("Snooze"), reopen: qsTr("Reopen"), seen: qsTr("Mark seen"), mute: qsTr("Mute") })[undone.step];
            const what = entries.length > 1 ? qsTr("%1 entries").arg(entries.length) : entries[0]?.author || entries[0]?.subject;
            Shell.toast(what ? qsTr("Undid %1: %2").arg(step).arg(what) : qsTr("Undid %1").arg(step));
            cameBack(entries[0]?.id ?? "");
        });
    }

    function go(id: string): void {
        going.run({ id, opens_links: true, token: Shell.host.activationToken() }, () => {
            if (way.via === "link")
                Shell.openLink(way.target);
            else if (way.via === "none")
                Shell.complain(qsTr("What it came from is no longer there."));
        });
    }

    function handOff(id: string): void {
        handing.run({ id }, () => Shell.toast(qsTr("Sent to your agent")));
    }
}
