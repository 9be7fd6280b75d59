import QtQuick
import Kit

// All that memory has on one subject.
Page {
    id: page

    required property string thread
    property string subject

    title: subject || qsTr("Thread")
    query: history

    EventPages {
        id: history

        thread: page.thread
    }
    Banner {
        iconName: history.all.lean === "surface" ? "useful" : "not-useful"
        text: ({
                surface: qsTr("From your feedback, news on this tends to come sooner."),
                defer: qsTr("From your feedback, news on this tends to wait for a scheduled digest.")
            })[history.all.lean] ?? ""
    }
    EventDays {
        events: history.all.events
        inThread: true
        onExhausted: history.more()
    }
}
