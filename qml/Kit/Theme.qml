pragma Singleton
import QtQuick

// Every colour, size and typeface. Colours that carry text are pushed until they meet WCAG AA.
QtObject {
    // What the desktop prefers: `scheme` is "light", "dark" or "", and `accent` is a colour or "".
    property var appearance: null
    // The user's own choice: "light", "dark" or "system".
    property string chosenScheme: "system"
    readonly property SystemPalette system: SystemPalette {}

    readonly property bool dark: {
        if (chosenScheme === "light" || chosenScheme === "dark")
            return chosenScheme === "dark";
        if (appearance?.scheme)
            return appearance.scheme === "dark";
        const scheme = Application.styleHints.colorScheme;
        return scheme === Qt.ColorScheme.Unknown ? luminance(system.window) < 0.2 : scheme === Qt.ColorScheme.Dark;
    }

    readonly property color window: dark ? "#1a1b1f" : "#f4f4f6"
    readonly property color surface: dark ? "#25262b" : "#ffffff"
    readonly property color raised: dark ? "#303137" : "#ffffff"
    readonly property color line: dark ? "#35363d" : "#e3e3e8"
    readonly property color outline: dark ? "#7c7f8a" : "#888b95"
    readonly property color text: dark ? "#ededf0" : "#1b1c20"
    readonly property color muted: dark ? "#b1b3bd" : "#595c67"
    readonly property color fill: Qt.alpha(text, dark ? 0.08 : 0.06)
    readonly property color hover: Qt.alpha(text, dark ? 0.05 : 0.035)
    readonly property color pressed: Qt.alpha(text, 0.11)
    readonly property color shadow: Qt.alpha("black", dark ? 0.14 : 0.035)
    readonly property color scrim: Qt.alpha("black", dark ? 0.55 : 0.32)

    // Qt reports this accent when the desktop has named none.
    readonly property bool hasAccent: !Qt.colorEqual(system.accent, "#308cc6")
    readonly property color accent: readable(appearance?.accent || (hasAccent ? system.accent : dark ? "#7aaaff" : "#2563d9"))
    readonly property color danger: readable(dark ? "#ff7b72" : "#d1242f")
    readonly property color warning: readable(dark ? "#e8b04a" : "#b05f00")
    readonly property color success: readable(dark ? "#5cc98a" : "#1a7f45")
    readonly property color violet: readable(dark ? "#b9a0ff" : "#7347d9")
    readonly property color teal: readable(dark ? "#54c7cf" : "#0b7a85")
    // Text on a solid fill of any colour above.
    readonly property color inverse: dark ? "#131417" : "#ffffff"

    readonly property int tiny: 4
    readonly property int small: 8
    readonly property int medium: 12
    readonly property int large: 16
    readonly property int huge: 24
    readonly property int radius: 8
    readonly property int cardRadius: 12
    readonly property int iconSize: Math.round(bodySize * 1.25)
    readonly property int controlHeight: bodySize + 18
    readonly property int barHeight: controlHeight + 2 * small + tiny
    readonly property int pageWidth: bodySize * 52
    readonly property real disabled: 0.45
    readonly property int quick: 120

    readonly property string family: Application.font.family
    readonly property int bodySize: Math.max(13, Application.font.pixelSize)
    readonly property font body: Qt.font({ family: family, pixelSize: bodySize })
    readonly property font strong: Qt.font({ family: family, pixelSize: bodySize, weight: Font.DemiBold })
    readonly property font control: Qt.font({ family: family, pixelSize: bodySize, weight: Font.Medium })
    readonly property font caption: Qt.font({ family: family, pixelSize: bodySize - 1 })
    readonly property font label: Qt.font({ family: family, pixelSize: bodySize - 1, weight: Font.DemiBold })
    readonly property font tag: Qt.font({ family: family, pixelSize: bodySize - 2, weight: Font.DemiBold })
    readonly property font heading: Qt.font({ family: family, pixelSize: bodySize + 2, weight: Font.DemiBold })
    readonly property font title: Qt.font({ family: family, pixelSize: bodySize + 8, weight: Font.Bold })
    readonly property font mono: Qt.font({ family: "monospace", pixelSize: bodySize - 1 })

    // A faint background on which `tone` stays readable.
    function wash(tone: color): color {
        return Qt.alpha(tone, dark ? 0.14 : 0.1);
    }

    function luminance(shade: color): real {
        const linear = value => value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
        return 0.2126 * linear(shade.r) + 0.7152 * linear(shade.g) + 0.0722 * linear(shade.b);
    }

    function contrast(one: color, other: color): real {
        const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return Math.max(ratio, 1 / ratio);
    }

    // The nearest shade that reads on its own wash over the least helpful background.
    function readable(wanted: color): color {
        const ground = dark ? raised : window;
        let shade = Qt.alpha(wanted, 1);
        for (let step = 0; step < 60 && contrast(shade, Qt.tint(ground, wash(shade))) < 4.6; step++)
            shade = Qt.tint(shade, Qt.alpha(dark ? "white" : "black", 0.05));
        return shade;
    }
}
