import QtQuick

// One of a fixed list of choices.
QtObject {
    property string value
    property string label
    property string icon
    property string help
    property string key
}
