import QtQuick

// A list model with the roles `row` and `kind`, the name of its type in Api.
// It is never reset: `show` inserts, moves or removes single rows.
ListModel {
    // What tells plain objects apart. Those of a type in Api need none.
    property string key: "id"
    readonly property var placed: []

    function show(rows: var): void {
        const wanted = Array.from(rows ?? []);
        const keyOf = row => Qt.isQtObject(row) ? row : row[key];
        const wantedKeys = new Set(wanted.map(keyOf));
        for (let index = placed.length - 1; index >= 0; index--) {
            if (!wantedKeys.has(keyOf(placed[index]))) {
                placed.splice(index, 1);
                remove(index);
            }
        }
        wanted.forEach((row, index) => {
            if (placed[index] === row)
                return;
            let from = index;
            while (from < placed.length && keyOf(placed[from]) !== keyOf(row))
                from++;
            const old = placed.splice(from, 1)[0];
            placed.splice(index, 0, row);
            if (!old)
                insert(index, { row, kind: row.objectName ?? "" });
            else if (from !== index)
                move(from, index, 1);
            if (old && old !== row && JSON.stringify(old) !== JSON.stringify(row))
                set(index, { row });
        });
        if (placed.length > wanted.length)
            remove(wanted.length, placed.splice(wanted.length).length);
    }
}
