"""The text as the finders see it."""

import re
import unicodedata
from typing import TypeAlias

Span: TypeAlias = tuple[int, int]


def _plain_forms() -> dict[int, str]:
    accented = (chr(point) for point in range(0xC0, 0x180))
    forms = {ord(letter): unicodedata.normalize("NFD", letter)[0] for letter in accented}
    forms |= {point: chr(point - 0xFEE0) for point in range(0xFF01, 0xFF5F)}
    forms |= dict.fromkeys(map(ord, "‐‑‒–−"), "-")
    forms |= dict.fromkeys(map(ord, "“”„«»「」『』"), '"')
    return forms | dict.fromkeys(map(ord, "‘’"), "'") | {0x3000: " "}


_PLAIN_FORMS = _plain_forms()


class Scan:
    """Two copies of a text, in which every character keeps its position."""

    __slots__ = ("lower", "plain")

    def __init__(self, text: str) -> None:
        self.plain = text if text.isascii() else text.translate(_PLAIN_FORMS)
        """Without accents, full-width forms and typographic punctuation."""
        self.lower = self.plain.lower()

    def before(self, pattern: re.Pattern[str], position: int, reach: int = 48) -> bool:
        """Whether a pattern that ends in `\\Z` occurs just before the position."""
        return pattern.search(self.lower, max(0, position - reach), position) is not None


def words(latin: str, cjk: str = "") -> str:
    """A pattern for any of these, which `|` or a line break separates.

    Latin ones must be whole words, though CJK text may touch them.
    """
    whole = rf"(?<![a-z])(?=[a-z0-9])(?:{_alternatives(latin)})(?![a-z])"
    return f"(?:{whole}|(?=[^ -~])(?:{_alternatives(cjk)}))" if cjk else whole


def _alternatives(lines: str) -> str:
    return "|".join(line.strip() for line in lines.strip().splitlines())


# What stands between a name and its value.
IS = rf"(?:[=→]|:(?!//)|->|'s\b|{words('is|are|was|be|reads|ist|lautet|est|sera|es|e|eh', 'は|が|是|为|為')})"

# How a sentence about a password or a code goes on when it does not give one.
PROSE = re.compile(
    words(
        """
        the|a|an|in|on|at|to|of|my|it|is|no|not|now|too|also|still|about|same|wrong|right|correct|incorrect
        invalid|valid|weak|strong|due|set|reset|ready|out|under|inside|here|there|your|you|our|their|his|her
        that|this|what|where|with|for|from|and|but|been|gone|lost|old|new|fine|good|bad|safe|secure|empty
        blank|none|null|optional|different|broken|down|back|sent|shown|written|unknown|available|please
        click|use|see|ask|how|why|just|can|will|has|have|never|always|only|very|one|all|any|more|below|above
        expire[sd]?|changed?|updated|required|step|tips|action|link|someone|hello|hi|dear|thanks|follow|tap
        done|slow|if|we|i|nicht|falsch|abgelaufen|das|der|die|ein|eine|im|noch|wie|bitte|ungultig|dans|pas
        sur|trop|le|la|les|un|une|incorrecte|toujours|en|el|muy|una|uma|nao|que|del|esta|muito|errada
        managers?|policy|fields?|rules|login|prompt|page|form|auth[a-z]*|hash[a-z]*|resets|recovery|sharing
        incorrect[ao]|incorret[ao]|again|today|tomorrow|soon|by|before|after|or|as|yet|already|getting|being
        missing|working|failing|expiring|needed|saved|stored|attached|unchanged|disabled|compromised|leaked
        locked|rotated|revoked|copied|protected|expiry|expiration|rotation|oublie|expiree|vencida|expirada
        case.sensitive|longer|shorter|[a-z]+day|tonight|later|first|anymore|everyone|anyone|them|me|us|else
        help|issues?|problems?|errors?|notice|reminder|request|works?|fails?|must|should|which|when|who|here's
        there's|it's|that's|what's|leider|vergessen|andern|demasiado|siempre|sempre|hoy|hoje|heute|merci|danke
        hier|ayer|ontem|gestern|ayuda|ajuda|aide|hilfe|geandert
        """
    )
)
