import Kit

// A setting that is a list of words.
ChipField {
    id: field

    required property Preferences preferences
    required property string key

    values: preferences.words(key)
    onEdited: words => field.preferences.set(field.key, words)
}
