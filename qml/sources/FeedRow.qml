import QtQuick
import Kit

// A feed with its last result. `feed` is missing while its source is off.
ListRow {
    id: row

    required property var feed

    subtitle: feed?.note || (feed?.read_at ? qsTr("Read %1").arg(Format.moment(feed.read_at)) : "")

    StateTag {
        health: row.feed?.state ?? "off"
    }
}
