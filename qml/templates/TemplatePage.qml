pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../model"

// Edits one template, or with no `templateId` a new one. Nothing is stored before Save.
Page {
    id: page

    property string templateId
    property bool packaged: false
    property bool hasFile: false
    property alias document: working.document

    function request(): var {
        return { document, id: templateId || undefined };
    }

    title: templateId ? qsTr("Edit template") : qsTr("New template")
    actions: [
        IconButton {
            visible: page.hasFile
            text: page.packaged ? qsTr("Reset to the packaged template") : qsTr("Delete this template")
            iconName: page.packaged ? "undo" : "trash"
            onClicked: removal.open()
        },
        Button {
            text: qsTr("Save")
            primary: true
            compact: true
            enabled: page.document.name.trim() !== "" && !preview.error
            busy: save.busy
            onClicked: save.run(page.request())
        }
    ]

    TemplateDraft {
        id: working
    }
    Query {
        id: preview

        method: "PreviewTemplate"
        into: Api.TemplateView { id: shown }
        args: page.request()
        active: page.document.name.trim() !== ""
    }
    Command {
        id: save

        method: "SaveTemplate"
        onSucceeded: {
            Shell.toast(qsTr("Template saved"));
            Shell.back();
        }
    }
    Command {
        id: reset

        method: "ResetTemplate"
        onSucceeded: Shell.back()
    }

    TemplateHelper {
        wanted: !page.templateId
        onDrafted: document => page.document = document
    }
    Banner {
        kind: "error"
        text: preview.error
    }
    Card {
        Field {
            label: qsTr("Name")

            TextField {
                label: qsTr("Name")
                text: page.document.name
                onTextEdited: working.set("name", text)
            }
        }
        Field {
            label: qsTr("Instructions")
            help: qsTr("For a model, if you use one. The built-in judge follows the sections alone.")

            TextArea {
                label: qsTr("Instructions")
                minimumLines: 2
                text: page.document.instructions ?? ""
                onTextChanged: if (activeFocus && text !== (page.document.instructions ?? "")) working.set("instructions", text)
            }
        }
    }
    SectionsForm {
        draft: working
    }
    Section {
        title: qsTr("When it fits")
        help: qsTr("Everything that you set here must hold.")

        Card {
            Rows {
                visible: count > 0
                spacing: Theme.tiny
                rows: shown.conditions
                delegate: RowLayout {
                    id: condition

                    required property Api.ConditionView row

                    Label {
                        text: condition.row.text
                        font: Theme.caption
                    }
                    Tag {
                        text: condition.row.holds ? qsTr("True now") : qsTr("Not now")
                        tone: condition.row.holds ? Theme.success : Theme.muted
                    }
                }
            }
            FitForm {
                draft: working
            }
            NumberField {
                label: qsTr("Priority")
                help: qsTr("From 0 to 100. Of the templates that fit, the highest is used.")
                value: page.document.priority
                onEdited: priority => working.set("priority", priority)
            }
        }
    }
    Dialog {
        id: removal

        title: page.packaged ? qsTr("Reset this template?") : qsTr("Delete this template?")
        message: qsTr("Your file stays in the templates folder, with the ending .bak.")
        acceptText: page.packaged ? qsTr("Reset") : qsTr("Delete")
        danger: true
        onAccepted: reset.run({ id: page.templateId })
    }
}
