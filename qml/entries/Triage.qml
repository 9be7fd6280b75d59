import QtQuick
import Kit

// Which of a list's rows are shown and selected, and doing something to them.
QtObject {
    id: triage

    required property Api.RowList list
    // Whether a row leaves its place once it is dealt with. In an old digest it stays.
    property bool removes: true
    property string filter
    property string expanded
    property list<string> unfolded
    property list<string> selected
    // Dealt with, though the daemon's list does not say so yet. Keys come faster than its answers.
    property list<string> leaving

    // The user has changed which rows are shown.
    signal rearranged
    // These are being dealt with, so the cursor should move on.
    signal acted(list<string> ids)
    signal snoozeWanted(list<string> ids, Item under)
    signal moreWanted(Api.RowView row, Item under)

    function folded(text: string): string {
        return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
    }

    function matches(row: Api.RowView, words: list<string>): bool {
        const text = folded([row.title, row.where, row.line, row.app, row.headline].join(" "));
        return words.every(word => text.includes(word));
    }

    function isUnfolded(shelf: Api.ShelfView): bool {
        return !shelf.folds || filter !== "" || unfolded.includes(shelf.id);
    }

    // The headings and rows, from the top.
    function lines(): var {
        if (!list.shelves.length)
            return Array.from(list.rows);
        const words = folded(filter).split(" ").filter(Boolean);
        const gone = new Set(leaving);
        const wanted = list.rows.filter(row => !gone.has(row.id) && (!words.length || matches(row, words)));
        const byId = new Map(wanted.map(row => [row.id, row]));
        const found = [];
        for (const shelf of list.shelves) {
            const rows = Array.from(shelf.rows).map(id => byId.get(id)).filter(Boolean);
            if (rows.length || (shelf.folds && !filter))
                found.push(shelf, ...(isUnfolded(shelf) ? rows : []));
        }
        return found;
    }

    function toggled(ids: list<string>, id: string): var {
        return ids.includes(id) ? ids.filter(other => other !== id) : [...ids, id];
    }

    function fold(shelf: string): void {
        unfolded = toggled(unfolded, shelf);
        rearranged();
    }

    function select(id: string): void {
        selected = toggled(selected, id);
    }

    function expand(id: string): void {
        expanded = expanded === id ? "" : id;
    }

    function find(id: string): Api.RowView {
        return list.rows.find(row => row.id === id) ?? null;
    }

    function unhandled(ids: list<string>): var {
        const handled = new Set(list.rows.filter(row => row.section === "handled").map(row => row.id));
        return ids.filter(id => !handled.has(id));
    }

    function named(ids: list<string>): string {
        return ids.length > 1 ? qsTr("%1 entries").arg(ids.length) : Format.brief(find(ids[0])?.title ?? "");
    }

    function moveOn(ids: list<string>, leave: bool): void {
        const acting = Array.from(ids);
        if (selected.includes(acting[0]))
            selected = [];
        if (removes && acting.includes(expanded))
            expanded = "";
        acted(acting);
        if (leave && removes) {
            leaving = [...leaving, ...acting];
            rearranged();
        }
    }

    function done(ids: list<string>): void {
        const open = unhandled(ids);
        if (open.length) {
            Responses.done(open, named(open));
            moveOn(open, true);
        }
    }

    function snooze(ids: list<string>, until: string): void {
        Responses.snooze(ids, named(ids), until);
        moveOn(ids, true);
    }

    function correct(ids: list<string>, verdict: string): void {
        Responses.correct(ids, named(ids), verdict);
        moveOn(ids, verdict === "not-for-me");
    }

    function reopen(ids: list<string>): void {
        const closed = ids.filter(id => ["handled", "snoozed"].includes(find(id)?.section));
        closed.forEach(id => Responses.reopen(id, named([id])));
        if (closed.length)
            moveOn(closed, false);
    }

    function go(row: Api.RowView): void {
        if (row.go.via === "none")
            expand(row.id);
        else
            Responses.go(row.id);
    }

    onFilterChanged: rearranged()
}
