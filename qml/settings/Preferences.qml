import QtQuick
import Kit

// The user's settings, by their dotted keys. Nothing is written but what `set` is given.
Query {
    readonly property Api.SettingsView view: Api.SettingsView {}

    // Undefined until they have loaded.
    function get(key: string): var {
        return key.split(".").reduce((table, name) => table?.[name], view.plain.settings);
    }

    function isOn(key: string): bool {
        return get(key) ?? false;
    }

    // Declared as list<string>, an empty result would come back as [""].
    function words(key: string): var {
        return get(key) ?? [];
    }

    function set(key: string, value: var): void {
        save.run({ key, value }, answer => view.take(answer));
    }

    method: "Settings"
    into: view

    Command {
        id: save

        method: "SetSetting"
    }
}
