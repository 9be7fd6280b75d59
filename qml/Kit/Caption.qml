// Small, quiet text: metadata, help under a field.
Label {
    font: Theme.caption
    muted: true
}
