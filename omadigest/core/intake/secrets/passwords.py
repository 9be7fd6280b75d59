"""Passwords, passphrases and keys that a text announces as such."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import IS, PROSE, Scan, Span, words

_Match = re.Match[str]

_PASSWORD = words(
    """
    [a-z]{0,12}(?:pass ?(?:word|wort|phrase)s?|kennwort)|passwd|passcode|p/?wd?|psk|mots? de passe|mdp|senhas?
    (?<=\\n)pass(?=:)
    contrasenas?|palavra.passe|(?:recovery|seed|secret) (?:phrase|words)|phrase (?:secrete|de passe)
    (?:wi-?fi|network|wlan).(?:key|code|schlussel)|clave(?= (?:del|de la|de acceso|para|wi-?fi)\\b)
    """,
    "パスワード|パスフレーズ|合言葉|密[码碼]|口令",
)
_KEY = words(
    """
    [a-z]{0,12}(?:token|secret[oa]?|schlussel)|(?:api|access|secret|private|auth|app|licen[cs]e|master)?key
    pat|pass|creds|credentials?|logins?|log in|sign in|unlock|wi-?fi|wlan
    zugang[a-z]*|jeton|clef?|identifiants?|clave|llave|chave|credencia(?:les|is)
    """,
    "トークン|パス|キー|シークレット|密[钥鑰]|秘钥|金鑰|令牌",
)
_NAME = re.compile(f"(?P<password>{_PASSWORD})|{_KEY}")
# Spares most texts the slower search for whole names.
_STEMS = re.compile(
    r"pass|kenn|p/?w|pat\b|unlock|psk|mdp|senha|contras|phrase|words|token|key|secret|schlus"
    r"|cred|log ?in|sign in|wi-?fi|wlan|zugang|jeton|cl[ea]|identif|llave|chave|[ーパ密秘鑰令合]"
)

_STATED = re.compile(
    rf"(?P<gap>(?:[^\n.!?。]|\.(?=\w)){{0,60}}?)(?P<link>{IS}|\n)"
    r"(?:[ \n:]|(?:now|still|just|simply|jetzt|ahora|agora|maintenant) ){0,5}"
)
_BECOMES = words("to|auf|para|por|now", "改成|改为")
_ADJACENT = re.compile(rf"(?:[^\n.!?。,]{{0,40}}?{_BECOMES})?[ ,-]{{0,3}}")
# "The password for the archive is …" gives one; "the password policy is …" does not.
_OF_SOMETHING = re.compile(
    r"[\"'* ]*(?:c'|[^ -~].*|"
    + words("for|to|of|on|furs?|vom|von|zum|du|de|del|des|pour|para|da|do|nova|nueva|temp[a-z]+|provis[a-z]+")
    + "[^,]*)?"
)
_CJK = r"\u2e80-\U0010ffff"
_VALUE = re.compile(rf"\"([^\"\n]{{1,200}})\"|'([^'\n]{{1,200}})'|`([^`\n]{{1,200}})`|([^\s{_CJK}]{{2,}})")
_QUOTED_BEFORE = re.compile(rf"[\"`]([^\"`\n]{{1,100}})[\"`] (?:{IS}|as|als|comme|como)(?: \w+){{0,2}} \Z")
_CLAUSE = re.compile(rf"(?: [^\s.,;({_CJK}]{{1,30}}){{1,24}}")
_CLAUSE_END = re.compile(rf" ?(?:[\n.,;({_CJK}]|\Z)")
_WORD = re.compile(rf"[^\s\"'`({_CJK}][^\s\"'`{_CJK}]{{5,}}")
_VERB = re.compile(r"[a-z]{3,}(?:ed|ing|ad[ao]|id[ao]|iert|ee)|ge[a-z]+t|[a-z]+(?:al|ab|nt|ite|ent|ad)ly")
_NOT_A_SECRET = re.compile(
    r"\w*://.*|[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+|[~.]?/.*|[@#<\[$][\w./-]*[>\]]?|[\w./-]+/[\w.-]+[#!]\d+"
    r"|[A-Z][A-Z0-9]+-\d+(?:-\d+)?|v?[\d.:,/TZ+-]+[a-z]{0,7}|[\w.-]+\.[a-z]{2,7}"
    r"|(?i:oauth|sha|ed|rsa|base|utf|argon|pbkdf|wpa)-?\d+\w{0,2}|(?i:1password)"
)
_IN_A_LIST = re.compile(rf"(?:[,/]|{words('with|mit|avec|con|com')}) \Z")
_PAIR = re.compile(r"[^\n]{0,20}?[ :][\w.@-]{1,60} / (\S{4,100})")
_REFERRED_TO = re.compile(words("in|on|at|of|for|from|commit|sha|build|version|branch") + r" \Z")
_COMPOUND = re.compile(r"(?:[A-Z][a-z]+[-_.]){2,}[A-Z][a-z]+|\w+[!@#$%*]+\w+")
_BELOW = re.compile(
    rf"[^\n]{{0,60}}?{words('below|follow[a-z]*|folgt|suivant|siguiente|seguinte', '以下|如下')}"
    r"[^\n]{0,40}\n+(\S{4,100})(?:\n|\Z)"
)
# Neither needs a name: nothing else is spelt like Tul1p!garden, or follows "admin / ".
_UNANNOUNCED = re.compile(
    r"(?<!\S)(?=[^\sA-Z]{0,40}[A-Z])(?=[^\sa-z]{0,40}[a-z])(?=[^\s0-9]{0,40}[0-9])"
    r"([A-Za-z0-9]{3,30}+[!#$%&*@][A-Za-z0-9!#$%&*@]{0,30}+)(?=[.,]?(?:\s|\Z))"
    r"|(?:admin|root|guest) / (?=[A-Za-z!#$%&*@_-]{0,30}[0-9])([\w!#$%&*@-]{5,60})(?![\w/])"
)
_NUMBERED_NAME = re.compile(r"\w+(?:!+|[#!@]\d+)")
_KEY_LENGTH = 16
_LONGEST = 200


def find_passwords(scan: Scan) -> Iterator[Span]:
    for found in _UNANNOUNCED.finditer(scan.plain):
        if found[2] or _is_more_than_a_name(found[1]):
            yield found.span(found.lastindex or 0)
    names = list(_NAME.finditer(scan.lower)) if _STEMS.search(scan.lower) else []
    for name in names:
        if span := _password(scan, name) if name["password"] else _key(scan, name):
            yield span
    if names:
        # The value may be anywhere: "Hunter2! is the password", "log in with admin / Hunter2!".
        is_password = any(name["password"] for name in names)
        for found in _WORD.finditer(scan.plain):
            start, end = _trimmed(found)
            word = scan.plain[start:end]
            if _looks_secret(word, is_password=is_password) and not scan.before(_REFERRED_TO, start, 9):
                yield start, end


def _password(scan: Scan, name: _Match) -> Span | None:
    if span := _stated_password(scan, name):
        return span
    if below := _BELOW.match(scan.lower, name.end()):
        return None if _is_prose(below[1]) or "://" in below[1] else below.span(1)
    if quoted := _QUOTED_BEFORE.search(scan.lower, max(0, name.start() - _LONGEST), name.start()):
        return quoted.span(1)
    # As in "password 83920175", or "I changed the password to tulip_42".
    value = _value_after(scan, _ADJACENT.match(scan.lower, name.end()))
    if value is None:
        return None
    span, word, is_quoted = value
    is_value = len(word) >= 4 and _is_unusual(word) and (word.isdigit() or not _is_ordinary(word))
    is_listed = scan.before(_IN_A_LIST, name.start(), 8) and _CLAUSE_END.match(scan.plain, span[1])
    is_plain_value = is_listed and len(word) >= 4 and not _is_prose(word) and not _VERB.fullmatch(word)
    return span if is_quoted or is_value or is_plain_value else None


def _stated_password(scan: Scan, name: _Match) -> Span | None:
    stated = _STATED.match(scan.lower, name.end())
    value = _value_after(scan, stated)
    if stated is None or value is None:
        return None
    (start, end), word, is_quoted = value
    link, is_owned = stated["link"], _OF_SOMETHING.fullmatch(stated["gap"]) is not None
    if link == "\n":
        stands_alone = scan.plain[end : end + 1] in ("", "\n")
        return (start, end) if stands_alone and "://" not in word and not _is_prose(word) else None
    if is_quoted or link == "=":
        return start, end
    if "://" in word or (link != ":" and _VERB.fullmatch(word)):
        return None
    if is_owned and (clause := _CLAUSE.match(scan.plain, end)):
        is_phrase = "phrase" in name[0] or "words" in name[0]
        is_sentence = _is_prose(word) if is_phrase else PROSE.search(clause[0].lower()) or ":" in clause[0]
        if not is_sentence and not _is_unusual(word) and (len(clause[0].split()) > 2 or not _is_prose(word)):
            return start, clause.end()
    if _is_prose(word):
        return None
    is_last = _CLAUSE_END.match(scan.plain, end) is not None
    is_given = is_owned or (link == ":" and is_last) or (_is_unusual(word) and not _is_ordinary(word))
    return (start, end) if is_given else None


def _key(scan: Scan, name: _Match) -> Span | None:
    """These names have everyday meanings, so the value must not look like a word."""
    stated = _STATED.match(scan.lower, name.end())
    value = _value_after(scan, stated)
    if stated and value and " " not in stated["gap"].strip():
        span, word, is_quoted = value
        is_given = stated["link"] == "=" or is_quoted or _is_unusual(word) or len(word) >= _KEY_LENGTH
        if is_given and len(word) >= 6 and stated["link"] != "\n" and not _is_ordinary(word):
            return span
    if (pair := _PAIR.match(scan.plain, name.end())) and _is_unusual(pair[1]) and not _is_ordinary(pair[1]):
        return pair.span(1)
    value = _value_after(scan, _ADJACENT.match(scan.lower, name.end())) if name[0] == "pass" else None
    return value[0] if value and _looks_secret(value[1], is_password=True) else None


def _value_after(scan: Scan, gap: _Match | None) -> tuple[Span, str, bool] | None:
    """The next word or quotation, and whether it is a quotation."""
    value = _VALUE.match(scan.plain, gap.end(), gap.end() + _LONGEST + 2) if gap else None
    if value is None:
        return None
    is_quoted = value[4] is None
    start, end = value.span(value.lastindex or 0) if is_quoted else _trimmed(value)
    return (start, end), scan.plain[start:end], is_quoted


def _trimmed(word: _Match) -> Span:
    return word.start(), word.start() + len(word[0].rstrip(".,;:)?"))


def _is_prose(word: str) -> bool:
    return PROSE.fullmatch(word.lower().rstrip("!")) is not None


def _is_ordinary(word: str) -> bool:
    """An address, a path, a ticket, a version or the like."""
    return len(word) <= _LONGEST and _NOT_A_SECRET.fullmatch(word) is not None


def _is_unusual(word: str) -> bool:
    """It is not spelt as words are."""
    letters = word.rstrip("!").replace("'", "").replace("-", "", 1)
    return not letters.isalpha() or not (letters[1:].islower() or letters.isupper())


def _is_more_than_a_name(word: str) -> bool:
    """It is not "iPhone15!", "React@18" or "WebApp#12"."""
    return len(word) >= 8 and not _NUMBERED_NAME.fullmatch(word)


def _looks_secret(word: str, *, is_password: bool) -> bool:
    if word.isalpha() or _is_ordinary(word):
        return False
    if not (any(map(str.isdigit, word)) and any(map(str.isalpha, word))):
        return is_password and _COMPOUND.fullmatch(word) is not None
    if is_password or len(word) >= _KEY_LENGTH:
        return True
    return len(word) >= 8 and not word.islower() and not word.isupper()
