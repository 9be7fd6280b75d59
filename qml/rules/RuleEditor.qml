pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../model"

// A sentence and a form that edit one draft. The daemon reads both, and its preview follows every change.
Card {
    id: editor

    // Starts from { entry }, { draft } or { replaces }, or with null from nothing.
    function start(from: var): void {
        own.replaces = from?.replaces ?? "";
        own.draft.take(own.blank());
        own.request = from;
        own.detailed = !!from;
        sentence.clear();
        // The answer fills the editor in again, and an unchanged request would bring none.
        reading.refresh();
        if (from)
            sentence.forceActiveFocus();
    }

    QtObject {
        id: own

        readonly property Api.DraftView draft: Api.DraftView {
            Component.onCompleted: take(own.blank())
        }
        property var request: null
        property string replaces
        property bool detailed: false
        property string answered
        // Only a preview of what is on screen may be accepted.
        readonly property bool acceptable: answered === JSON.stringify(request) && !!shown.token && !RuleSaver.accepting.busy

        function blank(): var {
            return { action: null, priority: 50, template: null, match: {} };
        }

        function type(text: string): void {
            if (text.trim() || replaces || detailed)
                request = { text, draft: { priority: draft.priority }, replaces: replaces || null };
            else
                editor.start(null);
        }

        function edit(changed: var): void {
            // A priority changes nothing that the sentence says, so its unread words stay in view.
            const samePhrase = request?.text && JSON.stringify(RuleOptions.changed(draft.plain, "priority", changed.priority)) === JSON.stringify(changed);
            const keepsSentence = samePhrase && (!shown.token || !/priority\D*\d/i.test(request.text));
            request = keepsSentence ? RuleOptions.changed(request, "draft", { priority: changed.priority }) : { draft: changed, replaces: replaces || null };
            draft.take(changed);
        }

        function accept(): void {
            if (acceptable)
                RuleSaver.save(shown.token, !replaces, () => editor?.start(null));
        }
    }

    Query {
        id: reading

        method: "PreviewRule"
        args: own.request ?? {}
        active: !!own.request
        into: Api.PreviewView { id: shown }
        onAnswered: {
            own.answered = JSON.stringify(own.request);
            own.draft.take(shown.draft.plain);
            // Every notification brings a fresh answer, which must leave the cursor and the selection alone.
            if (own.request.text === undefined && sentence.text !== shown.description) {
                sentence.text = shown.description;
                sentence.cursorPosition = 0;
            }
        }
    }
    Connections {
        target: RuleSaver.accepting

        function onFailed(): void {
            reading.refresh();
        }
    }

    TextField {
        id: sentence

        label: qsTr("Describe a rule")
        iconName: "rule"
        placeholderText: qsTr("Mute #random unless it mentions me")
        onTextEdited: own.type(text)
        onAccepted: own.accept()
    }
    RulePreview {
        visible: !!own.request && reading.loaded
        preview: shown
        onEdited: draft => own.edit(draft)
        onPriorityWanted: priority => own.edit(RuleOptions.changed(own.draft.plain, "priority", priority))
    }
    RuleHelper {
        request: JSON.stringify(own.request ?? {})
        parsed: shown
        onDrafted: draft => own.edit(draft)
    }
    Banner {
        kind: "error"
        text: own.request ? reading.error : ""
    }
    RowLayout {
        spacing: Theme.small

        Button {
            text: own.detailed ? qsTr("Hide the form") : qsTr("Show the form")
            iconName: own.detailed ? "up" : "down"
            flat: true
            compact: true
            onClicked: own.detailed = !own.detailed
        }
        Item {
            Layout.fillWidth: true
        }
        Button {
            visible: !!own.request
            text: qsTr("Cancel")
            onClicked: editor.start(null)
        }
        Button {
            visible: !!own.request
            enabled: own.acceptable
            text: qsTr("Accept")
            primary: true
            onClicked: own.accept()
        }
    }
    Loader {
        Layout.fillWidth: true
        visible: active
        active: own.detailed
        sourceComponent: RuleForm {
            draft: own.draft
            onEdited: draft => own.edit(draft)
        }
    }
}
