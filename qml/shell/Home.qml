pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The top bar over Now, Timeline and Settings. Each is made when first visited, and then kept.
FocusScope {
    id: home

    property string place: "now"
    readonly property var places: [
        { value: "now", label: qsTr("Now"), page: "../now/NowPage.qml" },
        { value: "timeline", label: qsTr("Timeline"), page: "../timeline/TimelinePage.qml" },
        { value: "settings", label: qsTr("Settings"), page: "../settings/SettingsPage.qml" }
    ]

    signal digestWanted(string template)

    function focusPlace(): void {
        pages.itemAt(places.findIndex(entry => entry.value === place)).forceActiveFocus();
    }

    Keys.onDownPressed: focusPlace()

    RowLayout {
        id: bar

        x: Math.round((home.width - width) / 2)
        width: Math.min(home.width - 2 * Theme.medium, Theme.pageWidth)
        height: Theme.barHeight
        spacing: 2

        Repeater {
            model: home.places

            Tab {
                required property var modelData

                text: modelData.label
                current: home.place === modelData.value
                count: modelData.value === "now" ? Daemon.status.needs_you ?? 0 : 0
                onClicked: home.place = modelData.value
            }
        }
        Item {
            Layout.fillWidth: true
        }
        DigestButton {
            narrow: bar.width < Theme.bodySize * 30
            onWanted: template => home.digestWanted(template)
        }
    }

    Repeater {
        id: pages

        model: home.places

        Loader {
            required property var modelData
            readonly property bool current: home.place === modelData.value

            anchors.fill: parent
            anchors.topMargin: bar.height
            visible: current
            active: modelData.value === "now"
            focus: modelData.value === "now"
            source: modelData.page
            onCurrentChanged: if (current) active = true
            onLoaded: (item as Page).focus = true
        }
    }
}
