import QtQuick

// Drops from its parent on `show()`. `options` is a list of { value, label, icon?, help?, note?, key?, danger? }.
// A note stands at the end of its line, and a key chooses it.
Item {
    id: menu

    required property var options
    // The option to tick, if any.
    property var value
    // Under the middle of a wide parent, and not its end.
    property bool centered: false

    signal chosen(var value)

    // The popup exists only while it is open. A list can have a menu in every row.
    function show(): void {
        Qt.createComponent("MenuPopup.qml").createObject(menu, { parent, menu, options });
    }

    visible: false
}
