import QtQuick

Icon {
    id: spinner

    name: "busy"
    color: Theme.muted

    RotationAnimation on rotation {
        running: spinner.visible && Shell.shown
        from: 0
        to: 360
        duration: 900
        loops: Animation.Infinite
    }
}
