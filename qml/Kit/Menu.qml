pragma ComponentBehavior: Bound
import QtQuick

// Drops from its parent on `show()`. `options` is a list of { value, label, icon?, help?, danger? }.
Loader {
    id: menu

    required property var options
    // The option to tick, if any.
    property var value
    // Under the middle of a wide parent, and not its end.
    property bool centered: false

    signal chosen(var value)

    function show(): void {
        active = true;
        (item as MenuPopup).open();
    }

    active: false

    sourceComponent: MenuPopup {
        parent: menu.parent
        x: (parent.width - width) / (menu.centered ? 2 : 1)
        options: menu.options
        value: menu.value
        onChosen: value => menu.chosen(value)
    }
}
