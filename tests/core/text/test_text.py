import pytest

from omadigest.core.text.cleaning import clean, plain


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("<b>bold</b> and <i>slanted</i>", "bold and slanted"),
        ("i&#39;m in <3", "i'm in <3"),
        ("a < b and c > d", "a < b and c > d"),
        ("if a <b and c> d", "if a <b and c> d"),
        ("<nick> was right", "<nick> was right"),
        ("should I use <b> or <span> here?", "should I use <b> or <span> here?"),
        ("<big> hello", "<big> hello"),
        ("<b>Jo</b>: the <img> tag, an <a>, a <p>, </i>", "Jo: the <img> tag, an <a>, a <p>, </i>"),
        ("one<br/>two", "one\ntwo"),
        ("&amp;lt;b&amp;gt;", "&lt;b&gt;"),
        ("&lt;b&gt;kept&lt;/b&gt;", "<b>kept</b>"),
        ("https://example.com/?a=1&copy=2", "https://example.com/?a=1&copy=2"),
        ("&#9999999; &bogus;", "&#9999999; &bogus;"),
        ('see<img src="file:///home/sam/Mira.png" alt=""/>', "see"),
        ("<a href='update'>Update project</a>", "Update project"),
        ('<a href="https://example.com/x">the plan</a>', "the plan (https://example.com/x)"),
        ('<a href="https://example.com/x">example.com/x</a>', "https://example.com/x"),
        ("\u2068Mira\u2069 (\u2068#dev\u2069)", "Mira (#dev)"),
        ("?id=8&\u200cattempt=2 <\u200cb>", "?id=8&attempt=2 <b>"),
        ("&\u200clt;", "&lt;"),
        ("48\u200b29\u200d13", "482913"),
        ("\x1b[31mred\x1b[0m\x07 \x1b]0;title\x07done", "red done"),
        ("&#27;[2Jwiped&#0;", "wiped"),
        ("half \ud83d pair &#xD83D;", "half  pair"),
        ("hidden\U000e0068\U000e0069", "hidden"),
        ("a\r\nb\u2028c\n\n\n\nd", "a\nb\nc\n\nd"),
        (" ", ""),
    ],
)
def test_known_markup_and_invisible_characters_go(raw, expected):
    assert clean(raw, 100) == expected


@pytest.mark.parametrize(
    "text",
    [
        "👩\u200d👩\u200d👧",
        "❤\ufe0f\u200d🔥",
        "می\u200cخواهم",
        "क्\u200dष",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
)
def test_invisible_characters_that_spell_something_stay(text):
    assert clean(text, 100) == text


def test_long_text_is_cut_and_marked():
    assert clean("<b>" + "x" * 1_000, 10) == "x" * 9 + "…"


def test_text_without_markup_keeps_its_tags():
    assert plain("<b>&amp;\x00", 100) == "<b>&amp;"
