import Kit

// A command to copy (`subtitle`), under what it does.
ListRow {
    id: snippet

    iconName: "terminal"
    tone: Theme.muted

    IconButton {
        iconName: "copy"
        text: qsTr("Copy %1").arg(snippet.subtitle)
        onClicked: {
            Shell.copy(snippet.subtitle);
            Shell.toast(qsTr("Copied. Run it in a terminal."));
        }
    }
}
