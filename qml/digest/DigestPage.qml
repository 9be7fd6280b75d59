pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../entries"
import "../now"
import "../rules"

// One digest. With no `target` it makes a new one, and ranks it together with what is still open.
ListPage {
    id: page

    property string target
    property string template
    property bool requested: false
    property bool nothingNew: false
    property list<string> notRead
    property bool deleting: false

    function make(): void {
        requested = true;
        request.run(template ? { template } : {}, result => {
            target = result.id ?? "";
            nothingNew = !result.id;
            notRead = result.not_read;
        });
    }

    title: read.title || qsTr("Digest")
    query: target || nothingNew ? shown : null
    list: Api.DigestRows { id: read }
    Component.onCompleted: {
        triage.removes = !target && !template;
        if (!target)
            make();
    }

    actions: [
        IconButton {
            visible: read.id !== ""
            iconName: "copy"
            text: qsTr("Copy as Markdown")
            onClicked: markdown.run({ id: page.target })
        },
        IconButton {
            visible: read.id !== ""
            iconName: "trash"
            text: qsTr("Delete digest")
            onClicked: confirmation.open()
        }
    ]

    Query {
        id: shown

        method: "ReadDigest"
        args: ({ id: page.target || null, ranked: page.requested && !page.template, earlier: page.requested })
        into: read
        active: page.query !== null && !page.deleting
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
        into: Api.MarkdownText { id: written }
        onSucceeded: {
            Shell.copy(written.markdown);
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

    tools: Caption {
        Layout.leftMargin: Theme.tiny
        text: read.id ? Format.dotted([`${Format.day(read.at)} ${Format.clock(read.at)}`, read.author === "builtin" ? qsTr("Quoted from your notifications") : qsTr("Written by %1").arg(read.author)]) : ""
        lines: 1
    }
    above: [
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
        },
        Banner {
            kind: "warning"
            text: page.notRead.join("\n")
        },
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
        },
        Placeholder {
            visible: page.nothingNew
            Layout.margins: read.rows.length ? Theme.tiny : Theme.huge
            iconName: "completion"
            tone: Theme.success
            title: qsTr("Nothing new")
            text: qsTr("Everything that arrived is already in a digest.")
        },
        ClosingOffer {}
    ]
    below: [
        Rest {
            digest: page.target
            apps: read.rest
        },
        KeepQuestion {
            questions: read.questions
        }
    ]
}
