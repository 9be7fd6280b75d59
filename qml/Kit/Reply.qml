import QtQuick

// What every type in Api shares: it takes the daemon's JSON in place, so only what changed is drawn again.
// An object in a list stays the same object for as long as its id, or else its first field, is in that list.
QtObject {
    id: reply

    // As the daemon sent it: to send back, or to read what has no fixed form, such as the settings.
    property var plain: ({})
    // For each field that holds other replies, their type.
    property var nestedTypes: ({})

    // A null, or a field that has gone, becomes "", 0, false or an empty list.
    function take(data: var): void {
        const before = plain;
        if (isSame(data, before))
            return;
        for (const name of Object.keys(Object.assign({}, before, data))) {
            const value = data[name] ?? null;
            if (reply[name] === undefined || value === before[name])
                continue;
            if (typeof reply[name] !== "object")
                reply[name] = value ?? reply[name].constructor();
            else if (reply[name]?.length === undefined)
                takeOne(name, value, name in data);
            else if (nestedTypes[name])
                takeList(name, value ?? []);
            else if (!isSame(value, before[name]))
                reply[name] = value ?? [];
        }
        plain = data;
    }

    // Far quicker than comparing their JSON, since it stops at the first difference.
    function isSame(one, other) {
        if (!one || !other || typeof one !== "object" || typeof other !== "object")
            return one === other;
        const names = Object.keys(one);
        for (const name of names) {
            if (one[name] !== other[name] && !isSame(one[name], other[name]))
                return false;
        }
        return names.length === Object.keys(other).length;
    }

    function takeOne(name: string, data: var, sent: bool): void {
        const held = data ? reply[name] ?? make(name, makerOf(name)) : sent ? null : reply[name];
        held?.take(data ?? {});
        reply[name] = held;
    }

    function takeList(name: string, rows: var): void {
        const keyOf = row => row.id ?? Object.values(row)[0];
        const before = Array.from(reply[name]);
        const known = new Map(before.map(row => [keyOf(row.plain), row]));
        let maker = null;
        const after = rows.map(data => {
            const row = known.get(keyOf(data)) ?? make(name, maker ?? (maker = makerOf(name)));
            known.delete(keyOf(data));
            row.take(data);
            return row;
        });
        if (after.length !== before.length || after.some((row, index) => row !== before[index]))
            reply[name] = after;
    }

    function makerOf(name: string): Component {
        return Qt.createComponent("Kit", `Api.${nestedTypes[name]}`);
    }

    // With no parent, so that it lasts as long as anything shows it.
    function make(name: string, maker: Component): Reply {
        return maker.createObject(null, { objectName: nestedTypes[name] }) as Reply;
    }
}
