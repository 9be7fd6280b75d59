pragma Singleton
import QtQuick
import QtQuick.Templates as T

// What a page may ask of the window around it, and of the desktop.
QtObject {
    // The Python side, omadigest.panel.host.Host.
    property var host: null
    // Whether the window is on screen. Nothing may animate, tick or ask the daemon while it is not.
    property bool shown: false
    // When it was last hidden. What has come since is new.
    property real leftAt: 0

    signal opened(var page, var properties)
    signal wentBack
    // From the tray or a key, for the page that can answer.
    signal modeAnswered(var request, var outcome)
    signal searchWanted
    signal toasted(string message, bool isError, string actionText, var action)

    onShownChanged: if (!shown) leftAt = Date.now()

    // open("privacy"), open("digest", { target: id }), or a Component or URL whose root is a Page.
    function open(page, properties) {
        opened(page, properties ?? {});
    }

    function back(): void {
        wentBack();
    }

    // toast(message), or toast(message, qsTr("Undo"), () => ...)
    function toast(message, actionText, action) {
        toasted(message, false, actionText ?? "", action ?? null);
    }

    function complain(message: string): void {
        toasted(message, true, "", null);
    }

    // Qt gives the focus back to a control without its ring.
    function showFocus(item: Item): void {
        const control = item as T.Control;
        if (control)
            control.focusReason = Qt.TabFocusReason;
    }

    function copy(text: string): void {
        host.copy(text);
    }

    // Only http and https open. The control that calls this must show the host.
    function openLink(link: string): void {
        if (!host.openLink(link))
            complain(qsTr("That link could not be opened."));
    }
}
