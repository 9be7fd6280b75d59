import QtQuick

// A length out of `most`, with the `part` of it that stands out.
Item {
    id: bar

    required property int value
    required property int most
    property int part: 0

    function lengthOf(count: int): int {
        return count ? Math.max(height, Math.round(width * Math.min(1, count / most))) : 0;
    }

    implicitHeight: 6

    Rectangle {
        width: bar.lengthOf(bar.value)
        height: bar.height
        radius: height / 2
        color: Series.received
    }
    Rectangle {
        width: bar.lengthOf(bar.part)
        height: bar.height
        radius: height / 2
        color: Series.needed
    }
}
