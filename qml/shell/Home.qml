pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit

// The top bar over Now, Timeline, Report and Settings. Each is made when first visited, and then kept.
FocusScope {
    id: home

    property string place: "now"
    readonly property list<Place> places: [
        Place { value: "now"; label: qsTr("Now"); page: "../now/NowPage.qml" },
        Place { value: "timeline"; label: qsTr("Timeline"); page: "../timeline/TimelinePage.qml" },
        Place { value: "report"; label: qsTr("Report"); page: "../report/ReportPage.qml" },
        Place { value: "settings"; label: qsTr("Settings"); page: "../settings/SettingsPage.qml" }
    ]

    signal digestWanted(string template)

    function focusPlace(): void {
        madePlace().forceActiveFocus();
    }

    function madePlace(): Loader {
        const loader = pages.itemAt(places.findIndex(entry => entry.value === place)) as Loader;
        loader.active = true;
        return loader;
    }

    onPlaceChanged: madePlace()
    Keys.onDownPressed: focusPlace()

    // A page has nothing to draw before the daemon answers, so the window does not wait for it to be made.
    Connections {
        id: firstFrame

        target: home.Window.window

        function onFrameSwapped(): void {
            firstFrame.enabled = false;
            home.madePlace();
        }
    }

    RowLayout {
        id: bar

        x: Math.round((home.width - width) / 2)
        width: Math.min(home.width - 2 * Theme.medium, Theme.pageWidth)
        height: Theme.barHeight
        spacing: 2

        Repeater {
            model: home.places

            Tab {
                required property Place modelData

                text: modelData.label
                horizontalPadding: bar.width < Theme.bodySize * 28 ? Theme.tiny + 1 : Theme.small
                current: home.place === modelData.value
                count: modelData.value === "now" ? Daemon.status.needs_you : 0
                onClicked: {
                    home.place = modelData.value;
                    // So that the list's keys work after a click.
                    if (!visualFocus)
                        home.focusPlace();
                }
            }
        }
        Item {
            Layout.fillWidth: true
        }
        DigestButton {
            narrow: bar.width < Theme.bodySize * (Daemon.status.needs_you > 99 ? 33 : 31)
            onWanted: template => home.digestWanted(template)
        }
    }

    Repeater {
        id: pages

        model: home.places

        Loader {
            required property Place modelData

            anchors.fill: parent
            anchors.topMargin: bar.height
            visible: home.place === modelData.value
            active: false
            focus: modelData.value === "now"
            source: modelData.page
            onLoaded: (item as Item).focus = true
        }
    }

    component Place: Option {
        property string page
    }
}
