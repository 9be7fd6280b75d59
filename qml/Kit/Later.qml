import QtQuick
import QtQuick.Layouts

// A part of a page that starts out of sight. It is made in the gaps between frames, so the page opens sooner.
Loader {
    default property Component content

    Layout.fillWidth: true
    asynchronous: true
    sourceComponent: content
}
