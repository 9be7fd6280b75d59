import QtQuick
import QtQuick.Layouts
import Kit

// The + button, and beside it the templates that it could use instead of the best fit.
RowLayout {
    id: control

    property bool narrow: false

    signal wanted(string template)

    Layout.fillWidth: false
    spacing: 1

    Button {
        text: control.narrow ? "" : qsTr("Digest")
        iconName: "plus"
        primary: true
        joined: Qt.RightEdge
        leftPadding: Theme.small
        rightPadding: Theme.small + 2
        Accessible.name: qsTr("Digest now")
        onClicked: control.wanted("")
    }
    Button {
        iconName: "down"
        primary: true
        joined: Qt.LeftEdge
        horizontalPadding: Theme.tiny + 1
        Accessible.name: qsTr("Digest with a template")
        onClicked: templates.run({}, () => {
            menu.options = known.templates.map(template => ({ value: template.id, label: template.name, icon: "template" }));
            menu.show();
        })

        Menu {
            id: menu

            options: []
            onChosen: value => control.wanted(value)
        }
    }
    Command {
        id: templates

        method: "Templates"
        into: Api.TemplateList { id: known }
    }
}
