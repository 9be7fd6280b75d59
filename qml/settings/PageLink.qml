import Kit

// A row that opens one of the Navigator's routes.
ListRow {
    required property string route

    leads: true
    onClicked: Shell.open(route)
}
