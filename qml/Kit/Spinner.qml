import QtQuick

Icon {
    id: spinner

    property bool turning: true

    name: "busy"
    color: Theme.muted

    RotationAnimation on rotation {
        running: spinner.turning && spinner.visible && Shell.shown
        from: 0
        to: 360
        duration: 900
        loops: Animation.Infinite
        onStopped: spinner.rotation = 0
    }
}
