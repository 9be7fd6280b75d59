pragma Singleton
import QtQuick

// Times, sizes and counts as people read them. One clock updates every relative time.
QtObject {
    id: format

    readonly property int minute: 60 * 1000
    property real now: Date.now()

    readonly property Timer tick: Timer {
        interval: format.minute / 2
        repeat: true
        triggeredOnStart: true
        running: Shell.shown
        onTriggered: format.now = Date.now()
    }

    function number(value: int): string {
        return value.toLocaleString(Qt.locale(), "f", 0);
    }

    // count(2, qsTr("%1 rule"), qsTr("%1 rules"))
    function count(value: int, one: string, many: string): string {
        return (value === 1 ? one : many).arg(number(value));
    }

    // The parts that are not empty, with dots between. Each keeps its own writing direction.
    function dotted(parts: var): string {
        return parts.filter(Boolean).map(part => `\u2068${part}\u2069`).join(" · ");
    }

    function duration(minutes: int): string {
        if (minutes < 60)
            return qsTr("%1 min").arg(minutes);
        const hours = Math.floor(minutes / 60);
        return minutes % 60 ? qsTr("%1 h %2 min").arg(hours).arg(minutes % 60) : qsTr("%1 h").arg(hours);
    }

    function minutesUntil(time: string): int {
        return Math.round((Date.parse(time) - Math.max(now, Date.now())) / minute);
    }

    function age(time: string): string {
        const minutes = -minutesUntil(time);
        if (minutes < 1)
            return qsTr("just now");
        if (minutes < 24 * 60)
            return qsTr("%1 ago").arg(duration(minutes < 60 ? minutes : minutes - minutes % 60));
        return day(time);
    }

    // For the end of a row.
    function shortAge(time: string): string {
        const minutes = -minutesUntil(time);
        if (minutes < 60)
            return minutes < 1 ? qsTr("now") : qsTr("%1m").arg(minutes);
        return minutes < 24 * 60 ? qsTr("%1h").arg(Math.floor(minutes / 60)) : qsTr("%1d").arg(Math.floor(minutes / 24 / 60));
    }

    // The time if it is today, or else the day.
    function soon(time: string): string {
        const days = -daysAgo(time);
        if (days < 2)
            return days < 1 ? clock(time) : qsTr("tomorrow");
        return date(time).toLocaleDateString(Qt.locale(), days < 7 ? "ddd" : qsTr("d MMM"));
    }

    function until(time: string): string {
        return daysAgo(time) ? `${soon(time)} ${clock(time)}` : clock(time);
    }

    // Short enough for a message of one line.
    function brief(text: string): string {
        const letters = Array.from(text);
        return `\u2068${letters.length > 28 ? `${letters.slice(0, 27).join("").trim()}…` : text}\u2069`;
    }

    // Rounded down, so that nobody thinks there is more time than there is.
    function countdown(time: string): string {
        const minutes = Math.max(1, minutesUntil(time));
        return qsTr("in %1").arg(duration(minutes < 180 ? minutes : minutes - minutes % 60));
    }

    function clock(time: string): string {
        const locale = Qt.locale();
        return new Date(time).toLocaleTimeString(locale, locale.timeFormat(Locale.ShortFormat).replace(":ss", ""));
    }

    // A bare date is a local day, which Date would read as midnight UTC.
    function date(time: string): var {
        return new Date(time.includes("T") ? time : `${time}T12:00:00`);
    }

    function daysAgo(time: string): int {
        return Math.round((new Date(now).setHours(12, 0, 0, 0) - date(time).setHours(12, 0, 0, 0)) / (24 * 60 * minute));
    }

    function day(time: string): string {
        const days = daysAgo(time);
        if (Math.abs(days) <= 1)
            return [qsTr("Tomorrow"), qsTr("Today"), qsTr("Yesterday")][days + 1];
        return date(time).toLocaleDateString(Qt.locale(), days > 0 && days < 7 ? "dddd" : qsTr("d MMM"));
    }

    // The time alone for today, otherwise with its day.
    function moment(time: string): string {
        return daysAgo(time) === 0 ? clock(time) : `${day(time)} ${clock(time)}`;
    }

    function bytes(size: real): string {
        return Qt.locale().formattedDataSize(size, size < 1024 * 1024 ? 0 : 1, Locale.DataSizeTraditionalFormat);
    }
}
