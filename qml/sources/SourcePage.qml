pragma ComponentBehavior: Bound
import QtQuick
import Kit

// One source: its switch, its set-up, how its feeds are doing, and its categories.
Page {
    id: page

    property string sourceId
    readonly property Api.SourceView none: Api.SourceView {}
    readonly property Api.SourceView source: known.sources.find(each => each.id === sourceId) ?? none
    // Whether the last check still holds.
    property bool isChecked: false

    function categoryName(id: string): string {
        return ({
            reviews: qsTr("Reviews"), mentions: qsTr("Mentions"), assignments: qsTr("Assignments"), ci: qsTr("Workflow runs"),
            security: qsTr("Security"), participating: qsTr("Participating"), watching: qsTr("Watching"),
            meetings: qsTr("Meetings"), tasks: qsTr("Tasks"), all_day: qsTr("All day"),
            battery: qsTr("Battery"), power: qsTr("Power"), disk: qsTr("Disk space"), network: qsTr("Network"),
            units: qsTr("Units"), crashes: qsTr("Crashes")
        })[id] ?? id;
    }

    function privacyNote(mode: string): string {
        return ({
            ignore: qsTr("Ignore: it is not read"),
            count: qsTr("Count: digests show only a number"),
            local: qsTr("Local: its text stays on this machine"),
            share: qsTr("Share: a remote model and agents may read it")
        })[mode] ?? "";
    }

    function set(key: string, value: var): void {
        isChecked = false;
        setting.run({ key: `sources.${sourceId}.${key}`, value });
    }

    function feedNamed(name: string): Api.FeedView {
        return source.feeds.find(feed => feed.name === name) ?? null;
    }

    title: source.label || qsTr("Source")
    query: sources
    actions: Button {
        text: qsTr("Check")
        iconName: "refresh"
        compact: true
        busy: check.busy
        onClicked: check.run({ source: page.sourceId }, () => page.isChecked = true)
    }

    Query {
        id: sources

        method: "Sources"
        into: Api.SourceList { id: known }
    }
    Command {
        id: setting

        method: "SetSetting"
    }
    Command {
        id: check

        method: "CheckSource"
        into: Api.CheckedSource { id: checked }
    }

    Banner {
        readonly property string found: Format.count(checked.found, qsTr("It works, and has %1 item."), qsTr("It works, and has %1 items."))

        kind: checked.state === "error" ? "error" : checked.note ? "warning" : "success"
        text: page.isChecked ? checked.note || found : ""
    }
    Group {
        SwitchRow {
            text: qsTr("Read %1").arg(page.title)
            subtitle: page.source.about
            on: page.source.enabled
            onSwitched: on => page.set("enabled", on)
        }
        ListRow {
            text: qsTr("Privacy")
            subtitle: page.privacyNote(page.source.privacy)
            leads: true
            onClicked: Shell.open("privacy")
        }
    }
    GitHubAccount {
        visible: page.sourceId === "github"
        url: page.source.plain.url ?? ""
        feed: page.source.feeds[0] ?? null
        onEdited: page.isChecked = false
    }
    Calendars {
        visible: page.sourceId === "calendar"
        names: [...page.source.plain.paths ?? [], ...page.source.plain.subscriptions ?? []]
        feeds: page.source.feeds
        emails: page.source.plain.emails ?? []
        onEdited: page.isChecked = false
        onEmailsEdited: emails => page.set("emails", emails)
    }
    Group {
        title: qsTr("Categories")

        Rows {
            rows: page.source.categories

            delegate: SwitchRow {
                id: category

                required property Api.CategoryView row
                readonly property string trouble: page.feedNamed(row.id)?.note ?? ""

                text: page.categoryName(row.id)
                subtitle: trouble ? qsTr("Not working: %1").arg(trouble) : row.about
                on: row.enabled
                onSwitched: on => page.set(`categories.${category.row.id}`, on)
            }
        }
    }
}
