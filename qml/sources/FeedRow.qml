import QtQuick
import Kit

// A feed with its last result. `feed` is null while its source is off.
ListRow {
    id: row

    required property Api.FeedView feed

    subtitle: feed?.note || (feed?.read_at ? qsTr("Read %1").arg(Format.moment(feed.read_at)) : "")

    StateTag {
        health: row.feed?.state ?? "off"
    }
}
