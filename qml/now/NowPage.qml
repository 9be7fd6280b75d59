pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../entries"
import "../rules"

// What needs me? That comes first; all else follows it.
ListPage {
    id: page

    readonly property bool isClear: ready && !waiting.shelves.some(shelf => !shelf.folds)
    readonly property bool hasOlder: waiting.shelves.some(shelf => shelf.id === "older")

    function showDigests(): void {
        digests.nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason);
        reveal(digests);
    }

    query: open
    list: Api.TriageView { id: waiting }

    tools: [
        ModeSwitch {},
        Activity {}
    ]
    moreTools: [
        // A full list pushes the digests out of sight, and a new one would go unnoticed.
        IconButton {
            visible: digests.visible
            iconName: "digest"
            text: Daemon.status.unread ? Format.count(Daemon.status.unread, qsTr("%1 unread digest"), qsTr("%1 unread digests")) : qsTr("Digests")
            onClicked: page.showDigests()

            Rectangle {
                x: parent.width - 2 * width - 1
                y: Theme.tiny + 1
                width: Theme.small - 2
                height: width
                radius: width / 2
                visible: Daemon.status.unread > 0
                color: Theme.accent
            }
        },
        IconButton {
            iconName: "more"
            text: qsTr("More")
            onClicked: more.show()

            Menu {
                id: more

                options: [
                    { value: "seen", icon: "eye", label: qsTr("Mark seen"), note: Daemon.status.pending ? qsTr("%1 new").arg(Daemon.status.pending) : "", help: qsTr("Leaves what is new out of the next digest") },
                    { value: "undo", icon: "undo", label: qsTr("Undo the last step"), note: "Z" },
                    { value: "keys", icon: "keyboard", label: qsTr("Keyboard"), note: "?" }
                ]
                onChosen: action => action === "seen" ? Responses.markSeen() : action === "undo" ? Responses.undo() : Shell.open("keys")
            }
        }
    ]

    above: [
        Repeater {
            model: Daemon.status.problems

            Banner {
                required property string modelData

                kind: "warning"
                text: modelData
            }
        },
        KeepQuestion {
            questions: Daemon.status.questions
        },
        ClosingOffer {},
        Placeholder {
            visible: page.isClear
            Layout.topMargin: digests.visible ? Theme.huge : 4 * Theme.huge
            Layout.bottomMargin: Theme.small
            iconName: "completion"
            tone: Theme.success
            title: page.hasOlder ? qsTr("Nothing new needs you") : qsTr("Nothing needs you")
            text: [
                waiting.handled_today && Format.count(waiting.handled_today, qsTr("%1 thing handled today. Enjoy the quiet."), qsTr("%1 things handled today. Enjoy the quiet.")),
                !waiting.handled_today && qsTr("Carry on. Whatever does will show up here."),
                Daemon.status.next_digest && qsTr("Next digest: %1").arg(Format.moment(Daemon.status.next_digest))
            ].filter(Boolean).join("\n")
        }
    ]

    below: [
        WatchNotices {
            watches: ledger.watches
        },
        RuleSuggestions {
            id: ruleOffer

            limit: 1
        },
        // At most one suggestion shows, and one that the user's own corrections led to comes first.
        Loader {
            id: offer

            readonly property Api.SuggestionView suggestion: offers.suggestions[0] ?? null

            Layout.fillWidth: true
            visible: suggestion !== null && !ruleOffer.visible
            onSuggestionChanged: setSource(suggestion ? "../templates/SuggestionCard.qml" : "", { suggestion })
        },
        DigestList {
            id: digests

            history: earlier
        }
    ]

    Query {
        id: open

        method: "Triage"
        args: ({ handled: page.filtering || page.triage.unfolded.includes("handled") })
        into: waiting
    }
    Query {
        method: "Watches"
        into: Api.WatchList { id: ledger }
    }
    Query {
        method: "Suggestions"
        into: Api.SuggestionList { id: offers }
    }
    Query {
        method: "DigestList"
        args: ({ limit: digests.limit })
        into: Api.DigestPage { id: earlier }
    }
    Connections {
        target: Shell

        // Whoever opens the panel starts at the top, with the keys at hand.
        function onShownChanged(): void {
            if (!Shell.shown && !page.triage.expanded && !page.filtering) {
                page.triage.selected = [];
                page.view.startOver();
                page.view.focus = true;
            }
        }
    }
}
