"""What holds on every page. pytest-qt fails a test on any QML warning."""

import re
from itertools import product

from PySide6.QtGui import QColor

from omadigest.adapters.paths import bundled
from tests.support.panel import PAGES, PLAIN_TEXT, described

TONES = ("accent", "danger", "warning", "success", "violet", "teal")


def check(panel):
    panel.scroll_to_end()
    assert panel.unnamed() == []
    assert panel.text_formats() == {PLAIN_TEXT}
    assert not panel.shows("could not be shown")
    assert not any(re.search(r"undefined|NaN|Invalid Date|%\d", text) for text in panel.texts())


def check_pages(panel):
    for page in PAGES:
        panel.open("now")
        panel.open(page)
        check(panel)


def test_every_page_when_empty_and_one_that_cannot_load(panel):
    check_pages(panel)
    panel.open("digest", target="digest_0000")
    panel.wait_for_text("This could not be shown")
    panel.find("Try again")
    assert not panel.shows("omadigest digests")


def test_every_page_when_full(demo):
    check_pages(demo)
    entry = max(
        demo.call("Open")["entries"], key=lambda entry: (bool(entry["digest"]), len(entry["sources"]))
    )
    for page, properties in {
        "digest": {"target": entry["digest"]},
        "entry": {"target": entry["id"]},
        "thread": {"thread": entry["subject_id"]},
        "behavior": {"entry": entry["id"]},
    }.items():
        demo.open("now")
        demo.open(page, **properties)
        check(demo)


def test_only_the_kit_makes_text_and_pictures():
    raw = re.compile(
        r"^\s*(?:[\w.]+: )?(?:Text|TextEdit|Image|AnimatedImage) \{|import QtQuick\.Controls", re.M
    )
    makers = {file.name for file in bundled("qml").rglob("*.qml") if raw.search(file.read_text())}
    assert makers == {"Label.qml", "Icon.qml"}


def luminance(colour):
    parts = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()[:3]
    ]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def contrast(one, other):
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


def over(ground, tint):
    alpha = tint.alphaF()
    pairs = zip(ground.getRgbF()[:3], tint.getRgbF()[:3], strict=True)
    return QColor.fromRgbF(*(below * (1 - alpha) + above * alpha for below, above in pairs))


def test_text_meets_aa_whatever_the_accent(alone):
    theme = alone.singleton("Theme")
    colour = theme.property
    for scheme, accent in product(
        ("light", "dark"), ("", "#ffff00", "#000000", "#ffffff", "#0000ff", "#808080")
    ):
        alone.panel.appearance.prefer("scheme", scheme)
        alone.panel.appearance.prefer("accent", accent)
        assert colour("dark") == (scheme == "dark")
        for ground in map(colour, ("window", "surface", "raised")):
            assert contrast(colour("outline"), ground) >= 3
            for ink in map(colour, ("text", "muted")):
                assert contrast(ink, over(ground, colour("pressed"))) >= 4.5
            for tone in map(colour, TONES):
                assert contrast(tone, over(ground, theme.wash(tone))) >= 4.5
                assert contrast(colour("inverse"), tone) >= 4.5


def test_the_keyboard_alone_finds_things(demo):
    demo.press("Space")
    demo.tab_to("More actions")
    demo.press("Space", "Up", "Up", "Return")
    demo.find("Back")
    demo.press("Escape")
    assert demo.focused() == "More actions"
    assert demo.window.activeFocusItem().property("visualFocus")

    demo.press("Ctrl+F")
    assert demo.focused() == "Search the timeline"
    demo.press("Ctrl+3", "Down", "Down", "Return")
    demo.tab_to("Privacy of Slack")
    demo.press("Return", "Down", "Return")
    demo.wait_for_text("Slack is set to Share")
    demo.press("Escape", "Escape")
    assert not demo.window.isVisible()


def test_tab_reaches_every_control_and_keeps_it_in_view(demo):
    demo.open("behavior")
    demo.scroll_to_end()
    waiting = {described(item)[1] for item in demo.items() if item.activeFocusOnTab() and item.isEnabled()}
    for _ in range(2 * len(waiting)):
        demo.press("Tab", settle=False)
        item = demo.window.activeFocusItem()
        assert 0 <= item.mapToScene(item.boundingRect().center()).y() <= demo.window.height()
        waiting.discard(demo.focused())
    assert waiting == set()
