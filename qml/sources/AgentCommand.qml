import QtQuick
import Kit

Section {
    id: section

    readonly property string line: agent.line

    function save(): void {
        saving.run({ line: input.text }, () => {
            input.text = saved.line;
            Shell.toast(saved.line ? qsTr("Your agent is set up") : qsTr("No agent is set up"));
        });
    }

    title: qsTr("Coding agents")
    onLineChanged: input.text = line

    Query {
        method: "AgentCommand"
        into: Api.AgentLine { id: agent }
    }
    Command {
        id: saving

        method: "SetAgentCommand"
        into: Api.AgentLine { id: saved }
        quiet: true
    }

    Group {
        Snippet {
            text: qsTr("Hear when Claude Code or Codex waits for you")
            subtitle: "omadigest hooks"
        }
        Snippet {
            text: qsTr("Let agents read shared apps over MCP")
            subtitle: "omadigest mcp"
        }
    }
    Card {
        SubmitField {
            id: input

            label: qsTr("Agent command")
            help: qsTr("Send to agent starts this with a one-use token, never the text, and only for apps that you share. {prompt} becomes a request to claim the entry, and {token} the token alone. Quotes keep words together; no shell runs it.")
            placeholderText: "kitty claude {prompt}"
            buttonText: qsTr("Save")
            acceptable: text !== section.line
            command: saving
            onSubmitted: section.save()
        }
    }
}
