import QtQuick
import QtQuick.Layouts
import Kit

// +, and beside it the templates that it could use instead of the best fit.
RowLayout {
    id: control

    signal wanted(string template)

    Layout.fillWidth: false
    spacing: 0

    Button {
        text: qsTr("Digest")
        iconName: "plus"
        primary: true
        leftPadding: Theme.small + 2
        rightPadding: Theme.medium
        Accessible.name: qsTr("Digest now")
        onClicked: control.wanted("")
    }
    IconButton {
        implicitWidth: Theme.huge
        Layout.rightMargin: -Theme.tiny
        Layout.leftMargin: 2
        iconName: "down"
        text: qsTr("Digest with a template")
        onClicked: templates.run({}, result => {
            menu.options = result.templates.map(template => ({ value: template.id, label: template.name, icon: "template" }));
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
    }
}
