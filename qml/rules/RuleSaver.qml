pragma Singleton
import QtQuick
import Kit

// Stores a previewed rule. It is not in an entry's row, because a mute removes that row.
QtObject {
    readonly property Command accepting: Command { method: "AcceptRule" }
    readonly property Command deleting: Command { method: "DeleteRule" }
    readonly property Command setting: Command { method: "SetSetting" }
    // About the popups of the first mute, until the user has answered.
    property string note
    property bool offersClosing: false

    // A rule that replaced another is not taken back by deleting it.
    function save(token, isNew, then) {
        accepting.run({ token }, result => {
            const words = result.closed ? Format.count(result.closed, qsTr("Rule saved, and %1 entry muted"), qsTr("Rule saved, and %1 entries muted")) : qsTr("Rule saved");
            Shell.toast(words, isNew ? qsTr("Undo") : "", () => deleting.run({ id: result.rule }));
            then?.(result.rule, words);
            if (result.note) {
                note = result.note;
                offersClosing = result.offer_closing;
            }
        });
    }
}
