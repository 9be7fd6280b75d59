import QtQuick
import Kit

// A template while it is edited. It has the form of its file, where a key may be left out.
QtObject {
    property var document: ({ name: "", priority: 45, sections: [{ title: qsTr("Needs you"), needs_you: true }, { title: qsTr("Worth knowing") }] })
    readonly property int sectionCount: document.sections.length

    function set(key: string, value: var): void {
        document = RuleOptions.changed(document, key, value);
    }

    function fitWords(key: string): var {
        return Array.from(document.when?.[key] ?? []);
    }

    function fitNumber(key: string): real {
        return document.when?.[key] ?? 0;
    }

    function changeFit(values: var): void {
        set("when", Object.assign({}, document.when, values));
    }

    function section(index: int): var {
        return document.sections[index] ?? { title: "" };
    }

    function spliceSections(start: int, count: int, replacements: var): void {
        const all = Array.from(document.sections);
        all.splice(start, count, ...replacements);
        set("sections", all);
    }
}
