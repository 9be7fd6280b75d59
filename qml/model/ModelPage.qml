pragma ComponentBehavior: Bound
import QtQuick
import Kit

Page {
    id: page

    readonly property Api.ModelView setup: Api.ModelView {}
    readonly property bool isSet: setup.enabled
    readonly property bool isLocal: setup.audience === "local"

    title: qsTr("Model")
    query: model

    Query {
        id: model

        method: "Model"
        into: page.setup
    }
    Command {
        id: check

        property string success
        property string ends

        method: "CheckModel"
        quiet: true
        into: Api.CheckedModel { id: checked }
        onSucceeded: {
            success = qsTr("%1 answered in %2 s.").arg(checked.name).arg(checked.seconds.toFixed(1));
            ends = checked.shutdown_date;
        }

        function reset(): void {
            success = "";
            ends = "";
            error = "";
        }
    }
    Command {
        id: off

        method: "ModelOff"
        onSucceeded: {
            check.reset();
            Shell.toast(qsTr("The built-in judge writes your digests"));
        }
    }

    Banner {
        iconName: "model"
        text: page.isSet ? "" : qsTr("You need no model: the built-in judge writes your digests. A model can word them better, and what it writes is checked against your notifications.")
    }
    Banner {
        kind: "warning"
        text: page.setup.warning
    }

    Group {
        visible: page.isSet

        ListRow {
            iconName: "model"
            tone: Theme.violet
            text: page.setup.name
            subtitle: page.setup.url

            Button {
                text: qsTr("Check")
                busy: check.busy
                onClicked: {
                    check.reset();
                    check.run({});
                }
            }
        }
        ListRow {
            iconName: page.isLocal ? "lock" : "globe"
            tone: page.isLocal ? Theme.success : Theme.warning
            text: page.isLocal ? qsTr("Runs on this machine") : qsTr("Remote")
            subtitle: page.isLocal ? qsTr("It reads local and shared apps") : qsTr("It reads only shared apps: %1").arg(page.setup.shared_apps.join(", ") || qsTr("none yet"))
            leads: true
            onClicked: Shell.open("privacy")
        }
        ListRow {
            iconName: "eye"
            text: qsTr("What would be sent")
            subtitle: qsTr("The exact request for a digest made now")
            leads: true
            onClicked: Shell.open(request)
        }
        ListRow {
            iconName: "clock"
            tone: Theme.teal
            text: qsTr("%1 of %2 automatic reviews today").arg(page.setup.reviews_today).arg(page.setup.reviews_limit)
            subtitle: page.setup.note ? qsTr("The built-in judge took the last one. %1").arg(page.setup.note) : qsTr("Digests that you ask for do not count")
        }
    }
    Banner {
        kind: check.error ? "error" : "success"
        text: check.error || check.success
    }
    Banner {
        kind: "warning"
        text: check.ends ? qsTr("This model shuts down on %1. Choose another below.").arg(check.ends) : ""
    }

    Endpoint {
        id: endpoint

        setup: page.setup
        onSaved: check.reset()
    }
    ModelKey {
        visible: url !== "" && !page.setup.key_env
        url: endpoint.url
        onStored: check.reset()
    }
    Group {
        visible: page.isSet

        ListRow {
            text: qsTr("Stop using a model")
            subtitle: qsTr("A stored key stays in the keyring")

            Button {
                text: qsTr("Turn off")
                onClicked: off.run({})
            }
        }
    }

    Component {
        id: request

        RequestPage {}
    }
}
