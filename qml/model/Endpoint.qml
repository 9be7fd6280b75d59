import QtQuick
import QtQuick.Layouts
import Kit

// The form for where the model is. Nothing changes until it is saved.
Section {
    id: form

    required property Api.ModelView setup
    readonly property Api.PresetView preset: setup.presets.find(preset => preset.url === address.text) ?? null
    readonly property string url: address.text
    property bool local: false
    property bool allowHttp: false
    property bool detailed: false
    // Counters in `setup` move while the user types, and must not empty the form.
    readonly property string stored: JSON.stringify(["url", "name", "local", "allow_http", "key_env", "seconds", "max_bytes"].map(key => setup.plain[key]))

    signal saved

    function load(): void {
        address.text = setup.url;
        name.text = setup.name;
        variable.text = setup.key_env;
        bytes.text = setup.plain.max_bytes ?? "";
        allowHttp = setup.plain.allow_http ?? false;
        setLocal(setup.plain.local ?? false);
    }

    function setLocal(on: bool): void {
        local = on;
        seconds.text = (on ? setup.plain.local_seconds : setup.plain.remote_seconds) ?? "";
    }

    function usePreset(id: string): void {
        const chosen = setup.presets.find(preset => preset.id === id);
        address.text = chosen.url;
        bytes.text = chosen.max_bytes;
        allowHttp = false;
        setLocal(chosen.local);
        name.forceActiveFocus();
    }

    function remarks(model: Api.OfferedModel): string {
        const ends = model.shutdown_date ? qsTr("Shuts down on %1").arg(model.shutdown_date) : "";
        return [model.forwarded ? qsTr("Runs on another machine") : "", ends].filter(Boolean).join(" · ");
    }

    function listModels(): void {
        const asked = url;
        list.run({ url, allow_http: allowHttp, key_env: variable.text.trim() }, () => {
            if (asked !== url)
                return;
            offered.options = served.models.map(model => ({ value: model.name, label: model.name, help: remarks(model), forwarded: model.forwarded }));
            if (served.models.length > 0)
                offered.show();
            else
                list.error = qsTr("The server has no models yet.");
        });
    }

    function submit(): void {
        list.error = "";
        save.run({ url: address.text, name: name.text, local, allow_http: allowHttp, key_env: variable.text.trim(), seconds: Number(seconds.text), max_bytes: Number(bytes.text) });
    }

    title: qsTr("Endpoint")
    onUrlChanged: list.error = ""
    onStoredChanged: load()
    Component.onCompleted: load()

    Command {
        id: save

        method: "SetModel"
        quiet: true
        onSucceeded: {
            Shell.toast(qsTr("Saved"));
            form.saved();
        }
    }
    Command {
        id: list

        method: "ListModels"
        into: Api.OfferedModels { id: served }
        quiet: true
    }

    Card {
        Segmented {
            label: qsTr("Preset")
            options: form.setup.presets.map(preset => ({ value: preset.id, label: preset.label }))
            value: form.preset?.id
            onChosen: id => form.usePreset(id)
        }
        Field {
            label: address.label

            TextField {
                id: address

                label: qsTr("Address")
                placeholderText: qsTr("Any OpenAI-compatible server, ending in /v1")
                onAccepted: form.submit()
                // Consent was given for the address as it was.
                onTextEdited: {
                    form.allowHttp = false;
                    if (form.local)
                        form.setLocal(false);
                }
            }
        }
        Field {
            label: name.label

            RowLayout {
                spacing: Theme.small

                TextField {
                    id: name

                    label: qsTr("Model name")
                    placeholderText: qsTr("As the server lists it")
                    onAccepted: form.submit()
                }
                Button {
                    enabled: form.url !== ""
                    busy: list.busy
                    text: qsTr("List models")
                    onClicked: form.listModels()

                    Menu {
                        id: offered

                        options: []
                        value: name.text
                        onChosen: chosen => {
                            name.text = chosen;
                            if (options.find(option => option.value === chosen)?.forwarded)
                                form.setLocal(false);
                        }
                    }
                }
            }
        }
        Banner {
            kind: "error"
            text: list.error
        }
        Consent {
            text: qsTr("It runs on this machine")
            subtitle: qsTr("It may then read local apps. Leave this off for a proxy.")
            on: form.local
            onSwitched: on => form.setLocal(on)
        }
        Consent {
            visible: form.detailed || form.allowHttp || (save.error + list.error).includes("allow_http")
            text: qsTr("Allow plain HTTP to another machine")
            subtitle: qsTr("Your key and notifications can be read on the way.")
            on: form.allowHttp
            onSwitched: on => form.allowHttp = on
        }
        RowLayout {
            visible: form.detailed
            spacing: Theme.medium
            uniformCellSizes: true

            Field {
                label: seconds.label

                TextField {
                    id: seconds

                    label: qsTr("Deadline in seconds")
                    validator: RegularExpressionValidator { regularExpression: /[0-9.]*/ }
                }
            }
            Field {
                label: bytes.label

                TextField {
                    id: bytes

                    label: qsTr("Evidence in bytes")
                    validator: RegularExpressionValidator { regularExpression: /[0-9]*/ }
                }
            }
        }
        Field {
            visible: form.detailed
            label: variable.label
            help: qsTr("Empty means the system keyring.")

            TextField {
                id: variable

                label: qsTr("Environment variable with the key")
            }
        }
        Banner {
            kind: "error"
            text: save.error
        }
        RowLayout {
            Button {
                flat: true
                text: form.detailed ? qsTr("Fewer options") : qsTr("More options")
                onClicked: form.detailed = !form.detailed
            }
            Item {
                Layout.fillWidth: true
            }
            Button {
                primary: true
                enabled: address.text !== "" && name.text !== ""
                busy: save.busy
                text: qsTr("Save")
                onClicked: form.submit()
            }
        }
    }

    // A row that reaches the edges of the card, so that its text lines up with the fields.
    component Consent: SwitchRow {
        Layout.leftMargin: -Theme.medium
        Layout.rightMargin: -Theme.medium
    }
}
