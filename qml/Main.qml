import QtQuick
import Kit
import "shell"

Window {
    id: window

    // The Python side, for the singletons that speak to it.
    required property QtObject link
    required property QtObject host
    required property QtObject appearance

    width: Math.round(Theme.bodySize * 33.85)
    height: Math.min(680, Screen.desktopAvailableHeight - 2 * Theme.huge)
    minimumWidth: Theme.bodySize * 28
    minimumHeight: 400
    title: "OmaDigest"
    color: Theme.window
    onVisibilityChanged: visibility => Shell.shown = visibility !== Window.Hidden && visibility !== Window.Minimized
    onLinkChanged: Daemon.link = link
    onHostChanged: Shell.host = host
    onAppearanceChanged: Theme.appearance = appearance

    // The choice stays in force while the daemon is away.
    Binding {
        target: Theme
        property: "chosenScheme"
        value: Daemon.status.color_scheme
        when: value !== ""
        restoreMode: Binding.RestoreNone
    }

    // The pages outlive a restart of the daemon, so that nothing half typed is lost.
    Navigator {
        anchors.fill: parent
        visible: !cover.active
        focus: visible
        onDismissed: if (Shell.host.resident) window.hide()
    }

    Loader {
        id: cover

        anchors.fill: parent
        active: Daemon.state === "stopped" || Daemon.status.first_run
        focus: active
        source: Daemon.running ? "welcome/WelcomePage.qml" : "shell/StoppedPage.qml"
    }

    Toast {}

    Shortcut {
        sequences: ["Ctrl+W"]
        onActivated: window.close()
    }
}
