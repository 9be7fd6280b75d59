import QtQuick
import QtQuick.Layouts
import Kit
import "../model"
import "../rules"

// One suggestion: inspect it, draft from it or dismiss it. It is hidden while `suggestion` is not set.
Card {
    id: card

    required property Api.SuggestionView suggestion
    property bool inspecting: false

    visible: !!suggestion
    spacing: Theme.small

    Command {
        id: draft

        method: "DraftSuggestion"
        into: Api.SuggestionView { id: made }
        onSucceeded: made.plain.document ? Shell.open("template", { document: made.plain.document }) : Shell.open("sources")
    }
    Command {
        id: dismiss

        method: "DismissSuggestion"
        onSucceeded: Shell.toast(qsTr("Dismissed for 30 days"))
    }

    RowLayout {
        spacing: Theme.medium

        IconTile {
            Layout.alignment: Qt.AlignTop
            name: "idea"
            tone: Theme.violet
        }
        ColumnLayout {
            spacing: 2

            Label {
                text: qsTr("Suggestion: %1").arg(card.suggestion?.name ?? "")
                font: Theme.control
            }
            Caption {
                text: card.suggestion?.reason ?? ""
            }
            Examples {
                Layout.topMargin: Theme.tiny
                examples: card.inspecting && card.suggestion ? card.suggestion.examples : []
            }
        }
    }
    TemplateHelper {
        wanted: card.inspecting
        suggestion: card.suggestion?.id ?? ""
        onDrafted: document => Shell.open("template", { document })
    }
    RowLayout {
        spacing: Theme.small

        Button {
            visible: !!card.suggestion?.examples.length
            text: card.inspecting ? qsTr("Hide examples") : qsTr("Inspect")
            flat: true
            compact: true
            onClicked: card.inspecting = !card.inspecting
        }
        Item {
            Layout.fillWidth: true
        }
        Button {
            text: qsTr("Dismiss")
            flat: true
            compact: true
            onClicked: dismiss.run({ id: card.suggestion.id })
        }
        Button {
            text: card.suggestion?.source ? qsTr("Open Sources") : qsTr("Draft a template")
            compact: true
            onClicked: draft.run({ id: card.suggestion.id })
        }
    }
}
