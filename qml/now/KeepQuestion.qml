import QtQuick
import QtQuick.Layouts
import Kit

// Asks whether to keep the text of an app that may carry private messages, one app at a time.
Card {
    id: card

    required property list<Api.QuestionView> questions

    readonly property Api.QuestionView none: Api.QuestionView {}
    readonly property Api.QuestionView asked: questions[0] ?? none
    readonly property string app: asked.app

    function onlyCount(app: string, label: string): void {
        decline.run({ app }, () => Shell.toast(qsTr("%1 is only counted").arg(label)));
    }

    visible: questions.length > 0
    spacing: Theme.small
    // The next app takes the place of this one, and a double click must not answer for both.
    onAppChanged: pause.restart()

    Timer {
        id: pause

        interval: Application.styleHints.mouseDoubleClickInterval
    }

    RowLayout {
        spacing: Theme.small

        Icon {
            name: "lock"
            color: Theme.accent
        }
        Label {
            text: card.asked.question
            font: Theme.control
        }
    }
    Caption {
        text: card.asked.detail
    }
    RowLayout {
        enabled: !pause.running
        spacing: Theme.small

        Caption {
            text: card.questions.length > 1 ? Format.count(card.questions.length - 1, qsTr("%1 more app"), qsTr("%1 more apps")) : ""
        }
        Button {
            text: card.asked.kept ? qsTr("Erase and only count") : qsTr("Only count")
            danger: card.asked.kept
            compact: true
            Accessible.description: card.asked.label
            onClicked: {
                confirmation.asked = card.asked;
                if (card.asked.kept)
                    confirmation.open();
                else
                    card.onlyCount(card.app, card.asked.label);
            }
        }
        Button {
            text: qsTr("Keep text")
            compact: true
            Accessible.description: card.asked.label
            onClicked: {
                const label = card.asked.label;
                keep.run({ app: card.app, mode: "local" }, result => Shell.toast(result.warning || qsTr("Text from %1 is kept from now on").arg(label)));
            }
        }
    }

    Dialog {
        id: confirmation

        property Api.QuestionView asked: card.none

        title: qsTr("Erase the text from %1?").arg(asked.label)
        message: qsTr("Its digest entries and what the timeline remembers of it go too. This cannot be undone.")
        acceptText: qsTr("Erase")
        danger: true
        onAccepted: card.onlyCount(asked.app, asked.label)
    }
    Command {
        id: keep

        method: "SetPrivacy"
    }
    Command {
        id: decline

        method: "DeclineText"
    }
}
