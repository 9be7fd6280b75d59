pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../now"

// One digest. With no `target` it makes a new one, and follows it with what is still open.
Page {
    id: page

    property string target
    property string template
    property bool requested: false
    property bool nothingNew: false
    property var notRead: []
    property bool deleting: false

    readonly property var digest: shown.result
    readonly property var sections: digest.sections?.filter(section => section.entries.length) ?? []

    function make(): void {
        requested = true;
        request.run(template ? { template } : {}, result => {
            target = result.id ?? "";
            nothingNew = !result.id;
            notRead = result.not_read;
        });
    }

    title: digest.title ?? qsTr("Digest")
    query: target ? shown : null
    Component.onCompleted: if (!target) make()

    actions: [
        IconButton {
            visible: shown.loaded
            iconName: "copy"
            text: qsTr("Copy as Markdown")
            onClicked: markdown.run({ id: page.target })
        },
        IconButton {
            visible: shown.loaded
            iconName: "trash"
            text: qsTr("Delete digest")
            onClicked: confirmation.open()
        }
    ]

    Query {
        id: shown

        method: "Show"
        args: ({ id: page.target, mark_read: true })
        active: page.target !== "" && !page.deleting
    }
    Command {
        id: request

        method: "Digest"
        quiet: true
    }
    Command {
        id: cancel

        method: "CancelReview"
    }
    Command {
        id: markdown

        method: "Markdown"
        onSucceeded: result => {
            Shell.copy(result.markdown);
            Shell.toast(qsTr("Copied as Markdown"));
        }
    }
    Command {
        id: forget

        method: "Forget"
        onFailed: page.deleting = false
        onSucceeded: {
            Shell.toast(qsTr("Digest deleted"));
            Shell.back();
        }
    }
    Dialog {
        id: confirmation

        title: qsTr("Delete this digest?")
        message: qsTr("Its entries go too, open ones included, and so does what the timeline remembers of it. This cannot be undone.")
        acceptText: qsTr("Delete")
        danger: true
        onAccepted: {
            page.deleting = true;
            forget.run({ digest: page.target });
        }
    }

    Banner {
        text: !request.busy ? "" : Daemon.status.activity === "judging" ? qsTr("The model is writing your digest…") : qsTr("Reading what is new…")
        iconName: "digest"

        Button {
            visible: Daemon.status.activity === "judging"
            text: qsTr("Skip the model")
            compact: true
            onClicked: cancel.run({})
        }
        Spinner {}
    }
    Banner {
        kind: "warning"
        text: page.notRead.join("\n")
    }
    Placeholder {
        visible: request.error !== ""
        iconName: "warning"
        tone: Theme.danger
        title: qsTr("The digest could not be made")
        text: request.error

        Button {
            Layout.alignment: Qt.AlignHCenter
            text: qsTr("Try again")
            onClicked: page.make()
        }
    }
    Placeholder {
        visible: page.nothingNew
        iconName: "completion"
        tone: Theme.success
        title: qsTr("Nothing new")
        text: qsTr("Everything that arrived is already in a digest.")
    }

    Caption {
        visible: shown.loaded
        Layout.leftMargin: Theme.tiny
        Layout.bottomMargin: -Theme.small
        text: shown.loaded ? Format.dotted([`${Format.day(page.digest.at)} ${Format.clock(page.digest.at)}`, page.digest.author === "builtin" ? qsTr("Quoted from your notifications") : qsTr("Written by %1").arg(page.digest.author)]) : ""
    }
    Rows {
        visible: count > 0
        rows: page.sections.map(section => ({ title: section.title }))
        key: "title"
        batch: 1
        spacing: page.spacing

        delegate: EntryGroup {
            required property var row

            title: row.title
            entries: page.sections.find(section => section.title === row.title)?.entries ?? []
        }
    }
    Rest {
        digest: page.target
        apps: page.digest.rest ?? []
    }
    KeepQuestion {
        questions: page.digest.questions ?? []
    }
    OpenEntries {
        visible: page.requested && (page.nothingNew || shown.loaded)
        title: qsTr("Still open")
        outside: page.target
    }
}
