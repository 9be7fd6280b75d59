import Kit

// A setting that is on or off.
SwitchRow {
    id: row

    required property Preferences preferences
    required property string key

    on: preferences.isOn(key)
    onSwitched: on => row.preferences.set(row.key, on)
}
