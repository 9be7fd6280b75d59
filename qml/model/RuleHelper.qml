import QtQuick
import QtQuick.Layouts
import Kit

// Offers the model a sentence that the parser could not finish. Typing alone never sends anything.
ColumnLayout {
    id: helper

    // The arguments, as JSON, and the answer of the editor's PreviewRule.
    required property string request
    required property Api.PreviewView parsed
    readonly property bool offered: setup.enabled && !!JSON.parse(request || "{}").text && (parsed.unread_words.length > 0 || !parsed.draft.action)
    property string remarks
    property string remarksOn

    signal drafted(var draft)

    function ask(): void {
        const asked = request;
        compile.run(Object.assign({ ask_model: true }, JSON.parse(request)), () => {
            if (asked !== request)
                return;
            const unread = result.by_model && result.unread_words.length ? qsTr("Not understood: %1.").arg(result.unread_words.join(" ")) : "";
            remarks = `${result.notes[result.by_model ? 0 : result.notes.length - 1] ?? ""} ${unread}`.trim();
            // The form would accept a draft that its sentence stops.
            if (result.by_model && result.token)
                drafted(result.draft.plain);
            remarksOn = request;
        });
    }

    visible: offered || note.text !== ""
    spacing: Theme.small

    // A query runs only while its parent shows, and this waits for the answer before it does.
    Query {
        id: model

        parent: helper.parent
        method: "Model"
        into: Api.ModelView { id: setup }
    }
    Command {
        id: compile

        method: "CompileRule"
        into: Api.CompiledPreview { id: result }
    }

    Banner {
        id: note

        kind: "warning"
        iconName: "model"
        text: helper.remarksOn === helper.request ? helper.remarks : ""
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
