pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../digest"
import "../rules"

// What needs me? That comes first; all else follows it.
Page {
    id: page

    query: open.query
    spacing: Theme.large

    ModeSwitch {}

    Repeater {
        model: Daemon.status.problems ?? []

        Banner {
            required property string modelData

            kind: "warning"
            text: modelData
        }
    }

    KeepQuestion {
        questions: Daemon.status.questions ?? []
    }

    ClosingOffer {}

    OpenEntries {
        id: open

        title: qsTr("Needs you")

        // A full list pushes the digests out of sight, and a new one would go unnoticed.
        actions: Button {
            visible: digests.total > 0 && digests.y + 2 * Theme.barHeight > page.height
            Layout.topMargin: -Theme.tiny
            Layout.bottomMargin: -Theme.tiny
            text: Daemon.status.unread ? Format.count(Daemon.status.unread, qsTr("%1 unread digest"), qsTr("%1 unread digests")) : qsTr("Digests")
            iconName: "down"
            font: Theme.caption
            flat: true
            compact: true
            onClicked: {
                if (visualFocus)
                    digests.nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason);
                page.view.glideTo(digests);
            }
        }

        Placeholder {
            visible: open.query.loaded && open.total === 0
            Layout.topMargin: digests.total ? Theme.medium : 4 * Theme.huge
            Layout.bottomMargin: 0
            iconName: "completion"
            tone: Theme.success
            title: qsTr("Nothing needs you")
            text: Daemon.status.pending > 0 ? qsTr("What has arrived can wait for the next digest.") : qsTr("Carry on. Whatever does will show up here.")
        }
    }

    Query {
        id: ledger

        method: "Watches"
    }
    WatchNotices {
        watches: ledger.result.watches ?? []
    }

    Query {
        id: offers

        method: "Suggestions"
    }
    Loader {
        id: offer

        readonly property var suggestion: offers.result.suggestions?.[0] ?? null

        Layout.fillWidth: true
        visible: suggestion !== null
        onSuggestionChanged: if (suggestion && !item) setSource("../templates/SuggestionCard.qml", { suggestion: Qt.binding(() => offer.suggestion) })
    }

    Query {
        id: history

        method: "DigestList"
        args: ({ limit: digests.limit })
    }
    DigestList {
        id: digests

        summaries: history.result.digests ?? []
        total: history.result.total ?? 0
    }
}
