pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The corrections, side by side. Each teaches OmaDigest about what is like this.
RowLayout {
    id: corrections

    property list<Option> verdicts: Responses.verdicts
    property bool showsKeys: false
    property string about

    signal chosen(string verdict)

    spacing: Theme.tiny

    Repeater {
        model: corrections.verdicts

        Button {
            id: button

            required property Option modelData

            Layout.fillWidth: true
            text: modelData.label
            iconName: corrections.verdicts.length < 4 || corrections.width > Theme.bodySize * 30 ? modelData.icon : ""
            font: Theme.caption
            horizontalPadding: Theme.small
            compact: true
            Accessible.description: corrections.about
            onClicked: corrections.chosen(modelData.value)

            Tip {
                text: qsTr("Teaches what is like it too  (%1)").arg(button.modelData.key.toUpperCase())
                wanted: corrections.showsKeys && button.hovered
            }
        }
    }
}
