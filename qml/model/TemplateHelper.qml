import QtQuick
import QtQuick.Layouts
import Kit

// Has the model draft a template from a wish, or from a `suggestion`. Hidden without a model.
RowLayout {
    id: helper

    property bool wanted: true
    property string suggestion

    signal drafted(var document)

    function ask(): void {
        draft.run({ text: wish.text, suggestion: suggestion || undefined }, result => drafted(result.document));
    }

    visible: wanted && setup.enabled
    spacing: Theme.small

    // A query runs only while its parent shows, and this row waits for the answer before it does.
    Query {
        id: model

        parent: helper.parent
        method: "Model"
        into: Api.ModelView { id: setup }
    }
    Command {
        id: draft

        method: "DraftTemplate"
    }

    TextField {
        id: wish

        label: qsTr("Describe the template")
        iconName: "model"
        placeholderText: helper.suggestion ? qsTr("Any wishes?") : label
        onAccepted: helper.ask()
    }
    Button {
        enabled: wish.text.trim() !== "" || helper.suggestion !== ""
        text: qsTr("Ask the model")
        busy: draft.busy
        onClicked: helper.ask()
    }
}
