pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Kit
import "../settings"

// The first run. Each step shows what is in force, and saves only what the user changes, so passing one changes nothing.
FocusScope {
    id: welcome

    property int step: 0
    readonly property bool isLast: step === steps.length - 1
    readonly property list<Component> steps: [
        Component { KeptStep {} },
        Component {
            Step {
                iconName: "mention"
                title: qsTr("What do people call you?")
                text: qsTr("That is how a question for you stands out in a busy channel.")

                NamesField { preferences: settings }
            }
        },
        Component { PeopleStep {} },
        Component { AppsStep {} },
        Component { QuietStep {} },
        Component {
            Step {
                iconName: "bell"
                tone: Theme.warning
                title: qsTr("What always gets through?")
                text: qsTr("These appear at once, however quiet it is.")

                PassThrough { preferences: settings }
            }
        },
        Component { LastStep { trouble: test.error } }
    ]

    function advance(): void {
        const field = (current.item as Step).field;
        if (field?.acceptable)
            field.submitted();
        else if (!isLast)
            step++;
        else if (!test.busy)
            test.run({});
    }

    function firstInput(item: Item): TextInput {
        return item as TextInput ?? item.visibleChildren.map(firstInput).find(Boolean) ?? null;
    }

    function finish(): void {
        welcomed.run({});
        Shell.open("now");
    }

    focus: true
    // Next has the focus, so that Enter passes a step. Whoever just types is answering its question.
    Keys.onPressed: event => {
        const isLetter = event.text.toUpperCase() !== event.text.toLowerCase() && !(event.modifiers & (Qt.ControlModifier | Qt.AltModifier));
        const input = isLetter ? firstInput(current) : null;
        if (input) {
            input.forceActiveFocus();
            input.insert(input.cursorPosition, event.text);
            event.accepted = true;
        }
    }
    onStepChanged: {
        next.forceActiveFocus();
        page.view.scrollTo(0);
    }

    Preferences {
        id: settings
    }
    Command {
        id: welcomed

        method: "Welcomed"
    }
    Command {
        id: test

        method: "TryNotification"
        quiet: true
        into: Api.TriedNotification { id: tried }
        onSucceeded: {
            Shell.toast(tried.entry ? qsTr("It works: the test is in your list") : qsTr("The test was heard, but your settings keep it off the list"));
            welcome.finish();
        }
    }

    Page {
        id: page

        anchors.fill: parent
        anchors.bottomMargin: footer.height
        query: settings

        Loader {
            id: current

            Layout.fillWidth: true
            sourceComponent: welcome.steps[welcome.step]
        }
    }

    Item {
        id: footer

        anchors.bottom: parent.bottom
        width: parent.width
        height: Theme.barHeight + Theme.small

        Divider {
            width: parent.width
        }
        RowLayout {
            anchors.centerIn: parent
            width: page.columnWidth
            spacing: Theme.small

            Row {
                Layout.fillWidth: true
                Layout.leftMargin: Theme.tiny
                spacing: Theme.tiny
                Accessible.role: Accessible.StaticText
                Accessible.name: qsTr("Step %1 of %2").arg(welcome.step + 1).arg(welcome.steps.length)

                Repeater {
                    model: welcome.steps.length

                    Rectangle {
                        required property int index

                        width: index === welcome.step ? Theme.large : height
                        height: 6
                        radius: 3
                        color: index <= welcome.step ? Theme.accent : Qt.alpha(Theme.outline, 0.5)
                    }
                }
            }
            Button {
                text: welcome.isLast ? qsTr("Skip test") : qsTr("Skip all")
                flat: true
                onClicked: welcome.finish()
            }
            Button {
                visible: welcome.step > 0
                text: qsTr("Back")
                onClicked: welcome.step--
            }
            Button {
                id: next

                text: welcome.isLast ? qsTr("Send test") : welcome.step ? qsTr("Next") : qsTr("Get started")
                primary: true
                focus: true
                busy: test.busy
                onClicked: welcome.advance()
            }
        }
    }
}
