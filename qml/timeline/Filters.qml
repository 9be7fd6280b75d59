import QtQuick
import QtQuick.Layouts
import Kit

// What a search is narrowed to.
Flow {
    id: filters

    property string app
    property string appLabel
    property string author
    property bool needsMe: false
    readonly property bool any: app !== "" || author !== "" || needsMe

    function clear(): void {
        app = author = "";
        needsMe = false;
    }

    function offer(menu: Menu, options: var, none: string): void {
        menu.options = options;
        if (options.length > 0)
            menu.show();
        else
            Shell.toast(none);
    }

    Layout.fillWidth: true
    spacing: Theme.small - 2

    Command {
        id: names

        method: "RuleNames"
        into: Api.RuleNames { id: seen }
    }
    Chip {
        text: qsTr("Needed me")
        on: filters.needsMe
        onClicked: filters.needsMe = !on
    }
    Picker {
        text: on ? filters.appLabel : qsTr("App")
        on: filters.app !== ""
        onClicked: {
            if (on)
                filters.app = "";
            else
                names.run({}, () => filters.offer(apps, seen.apps.map(app => ({ value: app.id, label: app.label })), qsTr("No app has sent anything yet")));
        }

        Menu {
            id: apps

            options: []
            onChosen: id => {
                filters.appLabel = options.find(option => option.value === id).label;
                filters.app = id;
            }
        }
    }
    Picker {
        text: on ? filters.author : qsTr("Person")
        on: filters.author !== ""
        onClicked: {
            if (on)
                filters.author = "";
            else
                names.run({}, () => filters.offer(people, seen.people.map(name => ({ value: name, label: name })), qsTr("Nobody has written yet")));
        }

        Menu {
            id: people

            options: []
            onChosen: name => filters.author = name
        }
    }

    component Picker: Chip {
        removable: on
        iconName: on ? "" : "down"
        Accessible.role: on ? Accessible.Button : Accessible.ComboBox
    }
}
