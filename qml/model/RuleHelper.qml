import QtQuick
import QtQuick.Layouts
import Kit

// Offers the model a sentence that the parser could not finish. Typing alone never sends anything.
ColumnLayout {
    id: helper

    // The arguments and the answer of the editor's PreviewRule.
    required property var request
    required property Api.PreviewView parsed
    readonly property bool offered: (model.result.enabled ?? false) && !!request?.text && (parsed.unread_words.length > 0 || !parsed.draft.action)
    property string remarks
    property string remarksOn

    signal drafted(var draft)

    function ask(): void {
        const asked = JSON.stringify(request);
        compile.run(Object.assign({ ask_model: true }, request), result => {
            if (asked !== JSON.stringify(request))
                return;
            const unread = result.by_model && result.unread_words.length ? qsTr("Not understood: %1.").arg(result.unread_words.join(" ")) : "";
            remarks = `${result.notes[result.by_model ? 0 : result.notes.length - 1] ?? ""} ${unread}`.trim();
            // The form would accept a draft that its sentence stops.
            if (result.by_model && result.token)
                drafted(result.draft);
            remarksOn = JSON.stringify(request);
        });
    }

    visible: offered || note.text !== ""
    spacing: Theme.small

    // A query runs only while its parent shows, and this waits for the answer before it does.
    Query {
        id: model

        parent: helper.parent
        method: "Model"
    }
    Command {
        id: compile

        method: "CompileRule"
    }

    Banner {
        id: note

        kind: "warning"
        iconName: "model"
        text: helper.remarksOn === JSON.stringify(helper.request) ? helper.remarks : ""
    }
    Button {
        visible: helper.offered
        text: qsTr("Ask the model")
        iconName: "model"
        compact: true
        busy: compile.busy
        onClicked: helper.ask()
    }
}
