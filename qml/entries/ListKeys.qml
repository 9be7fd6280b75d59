import QtQuick
import Kit // qmllint disable unused-imports

// What each key does while the cursor is in the list.
QtObject {
    required property EntryList view
    required property Triage triage

    // There is no row below the cursor.
    signal passedEnd

    // Each of these returns whether the key was one of its own.
    function press(event: KeyEvent): bool {
        if (event.modifiers & (Qt.AltModifier | Qt.MetaModifier))
            return false;
        if (event.modifiers & Qt.ControlModifier) {
            if (event.key === Qt.Key_A)
                triage.selected = triage.unhandled(view.shownIds());
            return event.key === Qt.Key_A;
        }
        return move(event) || (view.current !== null && onRow(event, view.current)) || act(event);
    }

    function move(event: KeyEvent): bool {
        const by = { [Qt.Key_J]: 1, [Qt.Key_Down]: 1, [Qt.Key_K]: -1, [Qt.Key_Up]: -1 }[event.key];
        const leap = { [Qt.Key_PageDown]: 9, [Qt.Key_PageUp]: -9, [Qt.Key_End]: view.count, [Qt.Key_Home]: -view.count }[event.key];
        if (leap !== undefined) {
            view.leap(leap);
        } else if (by && event.modifiers & Qt.ShiftModifier) {
            const from = view.current?.id;
            view.step(by);
            triage.selected = [...new Set([...triage.selected, from, view.current?.id].filter(Boolean))];
        } else if (by && !view.step(by)) {
            if (by > 0)
                passedEnd();
            else
                view.showTop();
        }
        return by !== undefined || leap !== undefined;
    }

    function onRow(event: KeyEvent, row: Api.RowView): bool {
        if (event.key === Qt.Key_X)
            triage.select(row.id);
        else if (event.key === Qt.Key_O)
            triage.expand(row.id);
        else if (event.key === Qt.Key_Right)
            triage.expanded = row.id;
        else if (event.key === Qt.Key_Left)
            triage.expanded = "";
        else if (event.key === Qt.Key_Period)
            triage.moreWanted(row, view.currentItem);
        else if (event.key === Qt.Key_R && row.can_reply)
            reply(row);
        else
            return false;
        return true;
    }

    function reply(row: Api.RowView): void {
        triage.expanded = row.id;
        (view.currentItem as EntryRow).takeFocus();
        view.Window.activeFocusItem.nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason);
    }

    // A key that is held down must not empty the list.
    function act(event: KeyEvent): bool {
        const ids = triage.selected.length ? Array.from(triage.selected) : view.current ? [view.current.id] : [];
        const verdict = Responses.verdicts.find(option => option.key.toUpperCase().charCodeAt(0) === event.key);
        if (!ids.length || event.isAutoRepeat)
            return false;
        if (event.key === Qt.Key_E && event.modifiers & Qt.ShiftModifier)
            triage.reopen(ids);
        else if (event.key === Qt.Key_E || event.key === Qt.Key_Delete)
            triage.done(ids);
        else if (event.key === Qt.Key_S)
            triage.snoozeWanted(ids, view.currentItem);
        else if (verdict)
            triage.correct(ids, verdict.value);
        else
            return false;
        return true;
    }
}
