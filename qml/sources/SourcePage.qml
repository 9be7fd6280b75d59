pragma ComponentBehavior: Bound
import QtQuick
import Kit

// One source: its switch, its set-up, how its feeds are doing, and its categories.
Page {
    id: page

    property string sourceId
    readonly property var source: sources.result.sources?.find(each => each.id === sourceId) ?? ({})
    readonly property var names: ({
            reviews: qsTr("Reviews"), mentions: qsTr("Mentions"), assignments: qsTr("Assignments"), ci: qsTr("Workflow runs"),
            security: qsTr("Security"), participating: qsTr("Participating"), watching: qsTr("Watching"),
            meetings: qsTr("Meetings"), tasks: qsTr("Tasks"), all_day: qsTr("All day"),
            battery: qsTr("Battery"), power: qsTr("Power"), disk: qsTr("Disk space"), network: qsTr("Network"),
            units: qsTr("Units"), crashes: qsTr("Crashes")
        })
    readonly property var privacyNotes: ({
            ignore: qsTr("Ignore: it is not read"),
            count: qsTr("Count: digests show only a number"),
            local: qsTr("Local: its text stays on this machine"),
            share: qsTr("Share: a remote model and agents may read it")
        })
    property var checked: null

    function set(key: string, value: var): void {
        checked = null;
        setting.run({ key: `sources.${sourceId}.${key}`, value });
    }

    function feedNamed(name: string): var {
        return source.feeds?.find(feed => feed.name === name);
    }

    title: source.label ?? qsTr("Source")
    query: sources
    actions: Button {
        text: qsTr("Check")
        iconName: "refresh"
        compact: true
        busy: check.busy
        onClicked: check.run({ source: page.sourceId }, result => page.checked = result)
    }

    Query {
        id: sources

        method: "Sources"
    }
    Command {
        id: setting

        method: "SetSetting"
    }
    Command {
        id: check

        method: "CheckSource"
    }

    Banner {
        readonly property string found: Format.count(page.checked?.found ?? 0, qsTr("It works, and has %1 item."), qsTr("It works, and has %1 items."))

        kind: page.checked?.state === "error" ? "error" : page.checked?.note ? "warning" : "success"
        text: page.checked ? page.checked.note || found : ""
    }
    Group {
        SwitchRow {
            text: qsTr("Read %1").arg(page.title)
            subtitle: page.source.about ?? ""
            on: page.source.enabled ?? false
            onSwitched: on => page.set("enabled", on)
        }
        ListRow {
            text: qsTr("Privacy")
            subtitle: page.privacyNotes[page.source.privacy] ?? ""
            leads: true
            onClicked: Shell.open("privacy")
        }
    }
    GitHubAccount {
        visible: page.sourceId === "github"
        url: page.source.url ?? ""
        feed: page.source.feeds?.[0]
        onEdited: page.checked = null
    }
    Calendars {
        visible: page.sourceId === "calendar"
        calendars: [...page.source.paths ?? [], ...page.source.subscriptions ?? []].map(name => ({ name, feed: page.feedNamed(name) ?? null }))
        emails: page.source.emails ?? []
        onEdited: page.checked = null
        onEmailsEdited: emails => page.set("emails", emails)
    }
    Group {
        title: qsTr("Categories")

        Rows {
            rows: page.source.categories ?? []

            delegate: SwitchRow {
                id: category

                required property var row
                readonly property string trouble: page.feedNamed(row.id)?.note ?? ""

                text: page.names[row.id] ?? row.id
                subtitle: trouble ? qsTr("Not working: %1").arg(trouble) : row.about
                on: row.enabled
                onSwitched: on => page.set(`categories.${category.row.id}`, on)
            }
        }
    }
}
