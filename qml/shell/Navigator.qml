import QtQuick
import QtQuick.Templates as T
import Kit

// The tabs, and the pages that open over them.
T.StackView {
    id: stack

    readonly property var routes: ({
            digest: "../digest/DigestPage.qml",
            entry: "../digest/EntryPage.qml",
            thread: "../timeline/ThreadPage.qml",
            behavior: "../settings/BehaviorPage.qml",
            people: "../settings/PeoplePage.qml",
            corrections: "../settings/CorrectionsPage.qml",
            quiet: "../settings/QuietPage.qml",
            welcome: "../welcome/WelcomePage.qml",
            privacy: "../settings/PrivacyPage.qml",
            templates: "../templates/TemplatesPage.qml",
            template: "../templates/TemplatePage.qml",
            sources: "../sources/SourcesPage.qml",
            model: "../model/ModelPage.qml",
            data: "../settings/DataPage.qml",
            keys: "../settings/KeysPage.qml"
        })

    // Escape was pressed with nothing left to go back from.
    signal dismissed

    function open(page: var, properties: var): void {
        if (home.places.some(place => place.value === page)) {
            pop(null);
            home.place = page;
            home.focusPlace();
        } else {
            push(typeof page === "string" && routes[page] ? Qt.resolvedUrl(routes[page]) : page, properties);
        }
    }

    function backByKey(): void {
        pop();
        Shell.showFocus(Window.activeFocusItem);
    }

    function showKeys(): void {
        if (currentItem.objectName !== "keys")
            open("keys", { objectName: "keys" });
    }

    function makeDigest(template: string): void {
        open("now", {});
        open("digest", { template });
    }

    initialItem: Home {
        id: home

        onDigestWanted: template => stack.makeDigest(template)
    }
    Keys.onEscapePressed: depth > 1 ? backByKey() : dismissed()
    Keys.onPressed: event => {
        event.accepted = event.text === "?";
        if (event.accepted)
            showKeys();
    }

    Connections {
        target: Shell

        function onOpened(page: var, properties: var): void {
            stack.open(page, properties);
        }

        // Whoever comes back after a while wants to know what needs them, not where they left off.
        function onShownChanged(): void {
            if (Shell.shown && Shell.leftAt && Date.now() - Shell.leftAt > 10 * Format.minute)
                stack.open("now", {});
        }

        function onWentBack(): void {
            stack.pop();
        }
    }

    Connections {
        target: Shell.host

        function onAsked(request: string, argument: string): void {
            if (request === "digest") {
                stack.makeDigest("");
            } else if (request === "mode") {
                stack.open("now", {});
                const { request: asked, outcome } = JSON.parse(argument);
                Shell.modeAnswered(asked, outcome);
            } else if (request === "complain") {
                Shell.complain(argument);
            } else if (argument) {
                stack.open("now", {});
                stack.open(argument.startsWith("digest") ? "digest" : "entry", { target: argument });
            }
        }
    }

    TapHandler {
        acceptedButtons: Qt.BackButton
        onTapped: stack.pop()
    }

    Key {
        sequence: "Alt+Left"
        onActivated: stack.backByKey()
    }
    Key {
        sequence: "Ctrl+1"
        onActivated: stack.open("now", {})
    }
    Key {
        sequence: "Ctrl+2"
        onActivated: stack.open("timeline", {})
    }
    Key {
        sequence: "Ctrl+R"
        onActivated: stack.open("report", {})
    }
    Key {
        sequences: ["Ctrl+3", "Ctrl+,"]
        onActivated: stack.open("settings", {})
    }
    Key {
        sequence: "Ctrl+N"
        onActivated: stack.makeDigest("")
    }
    Key {
        sequence: "Ctrl+F"
        onActivated: {
            stack.open("timeline", {});
            Shell.searchWanted();
        }
    }
    Key {
        sequences: ["F1", "Ctrl+?"]
        onActivated: stack.showKeys()
    }

    component Key: Shortcut {
        enabled: Daemon.running && !Daemon.status.first_run
    }
}
