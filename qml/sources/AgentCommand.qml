import QtQuick
import Kit

Section {
    id: section

    readonly property string line: agent.result.line ?? ""

    function save(): void {
        saving.run({ line: input.text }, result => {
            input.text = result.line;
            Shell.toast(result.line ? qsTr("Your agent is set up") : qsTr("No agent is set up"));
        });
    }

    title: qsTr("Coding agent")
    help: qsTr("Send to agent starts this command with a one-use token, never the text. It works only for apps that you share.")
    onLineChanged: input.text = line

    Query {
        id: agent

        method: "AgentCommand"
    }
    Command {
        id: saving

        method: "SetAgentCommand"
        quiet: true
    }

    Card {
        SubmitField {
            id: input

            label: qsTr("Agent command")
            help: qsTr("{prompt} becomes a request to claim the entry, and {token} the token alone. Quotes keep words together; no shell runs it.")
            placeholderText: "kitty claude {prompt}"
            buttonText: qsTr("Save")
            acceptable: text !== section.line
            command: saving
            onSubmitted: section.save()
        }
    }
}
