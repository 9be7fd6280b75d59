import QtQuick
import QtQuick.Layouts

// A part of a page that starts out of sight. It is made after the rest has been drawn, so the page opens sooner.
Loader {
    id: later

    default property Component content

    Layout.fillWidth: true
    active: false
    asynchronous: true
    sourceComponent: content

    // A page's content is disabled until the page has its answer.
    data: Connections {
        target: later.Window.window
        enabled: later.enabled && !later.active

        function onFrameSwapped(): void {
            later.active = true;
        }
    }
}
