"""Passwords, passphrases and keys that a text announces as such."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import IS, Scan, Span, words

_PASSWORD = (
    r"[a-z]{0,12}pass ?(?:word|wort|phrase)s?|passwd|passcode|pwd?|psk|[a-z]{0,12}kennwort|mots? de passe|mdp"
    r"|contrasenas?|senhas?|palavra.passe|(?:recovery|seed|secret) (?:phrase|words)|phrase (?:secrete|de passe)"
)
_KEY = (
    r"[a-z]{0,12}token|[a-z]{0,8}key|[a-z]{0,8}secret[oa]?|pass|creds|credentials?|logins?|log in|sign in|wi-?fi|wlan"
    r"|[a-z]{0,12}schlussel|zugang[a-z]*|jeton|cle|clef|identifiants?|clave|llave|chave|credencia(?:les|is)"
)
_NAME = re.compile(
    rf"(?P<password>{words(_PASSWORD, 'パスワード|パスフレーズ|合言葉|密[码碼]|口令')})"
    rf"|{words(_KEY, 'トークン|キー|シークレット|密[钥鑰]|秘钥|金鑰|令牌')}"
)
_BECOMES = words("to|auf|para|por|now", "改成|改为")
_STATED = re.compile(
    rf"(?P<gap>(?:[^\n.!?。,]|\.(?=\w)){{0,60}}?)(?P<link>{IS}|\n)"
    r"(?:[ \n:]|(?:now|still|just|simply|jetzt|ahora|agora|maintenant) ){0,5}"
)
_VALUE = re.compile(r"\"([^\"\n]{1,200})\"|'([^'\n]{1,200})'|`([^`\n]{1,200})`|([^\s\u2e80-\U0010ffff]{3,})")
_CLAUSE = re.compile(r"[^\n.,;(]{1,200}")
_CLAUSE_END = re.compile(r" ?(?:[\n.,;(\u2e80-\U0010ffff]|\Z)")
_WORD = re.compile(r"[^\s\"'`(\u2e80-\U0010ffff][^\s\"'`\u2e80-\U0010ffff]{5,}")
_NOT_A_SECRET = re.compile(
    r"\w+://.*|[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+|[~.]?/.*|[@#<\[$].*|[\w.-]+/[\w./-]+[#!]\d+|[A-Z][A-Z0-9]+(?:-\d+)+"
    r"|v?[\d.:,/TZ+-]+(?:[a-z]{1,7})?|[\w.-]+\.[a-z]{2,7}|(?i:oauth|sha|ed|rsa|base|utf|argon|pbkdf|wpa)-?\d+\w{0,2}"
)
# How a sentence about a password goes on when it does not give one.
_PROSE = re.compile(
    r"[a-z]{2,}(?:ed|ing|ly|ad[ao]|id[ao]|iert|ee)|the|not|now|too|also|still|about|same|wrong|right|correct|incorrect"
    r"|invalid|valid|weak|strong|due|set|reset|ready|out|under|inside|here|there|your|you|our|their|his|her|that|this"
    r"|what|where|with|for|from|and|but|been|going|gone|lost|old|new|fine|good|bad|safe|secure|empty|blank|none|null"
    r"|optional|different|broken|down|back|sent|shown|written|unknown|available|please|click|use|see|ask|how|why|just"
    r"|can|will|has|have|never|always|only|very|one|all|any|more|no longer|expires?|change|step|tips|action|link"
    r"|someone|hello|dear|follow|tap|if|nicht|falsch|abgelaufen|das|der|die|ein|eine|noch|wie|bitte|ungultig|ge\w+t"
    r"|dans|pas|sur|trop|les|une|expire|incorrecte?|toujours|incorrecta|incorreta|muy|una|uma|nao|que|del|esta|muito"
)
_KEY_LENGTH = 16


def find_passwords(scan: Scan) -> Iterator[Span]:
    names = list(_NAME.finditer(scan.lower))
    for name in names:
        if span := _stated_value(scan, name):
            yield span
    if names:
        # The value may be anywhere: "Hunter2! is the password", "log in with admin / Hunter2!".
        is_password = any(name["password"] for name in names)
        for word in _WORD.finditer(scan.plain):
            start, end = _trimmed(word)
            if _looks_secret(scan.plain[start:end], is_password=is_password):
                yield start, end


def _stated_value(scan: Scan, name: re.Match[str]) -> Span | None:
    stated = _STATED.match(scan.lower, name.end())
    value = _VALUE.match(scan.plain, stated.end()) if stated else None
    if stated is None or value is None:
        return _adjacent_value(scan, name)
    is_direct = not stated["gap"].strip("\"'* ")
    is_quoted = value[4] is None
    start, end = value.span(value.lastindex or 0) if is_quoted else _trimmed(value)
    word = scan.plain[start:end]
    if not name["password"]:
        is_assigned = is_direct and (stated["link"] == "=" or is_quoted or _is_unusual(word))
        is_given = is_assigned or (name[0] in ("clave", "pass") and _is_unusual(word))
        return (start, end) if is_given and len(word) >= 6 and not _NOT_A_SECRET.fullmatch(word) else None
    if is_quoted or (is_direct and stated["link"] == "="):
        return start, end
    if "://" in word or _PROSE.fullmatch(word.lower().rstrip("!?:")):
        return _adjacent_value(scan, name)
    if stated["link"] != "\n" and ("phrase" in name[0] or "words" in name[0]):
        clause = _CLAUSE.match(scan.plain, start)
        return start, max(end, clause.end() if clause else end)
    if stated["link"] == "\n":
        stands_alone = end == len(scan.plain) or scan.plain[end] == "\n"
        return (start, end) if stands_alone else _adjacent_value(scan, name)
    is_last = _CLAUSE_END.match(scan.plain, end) is not None
    return (start, end) if is_direct or is_last or _is_unusual(word) else _adjacent_value(scan, name)


_ADJACENT = re.compile(rf"(?:[^\n.!?。,]{{0,40}}?{_BECOMES})?[ -]{{0,3}}")


def _adjacent_value(scan: Scan, name: re.Match[str]) -> Span | None:
    """As in "password 83920175", or "I changed the password to tulip_42"."""
    gap = _ADJACENT.match(scan.lower, name.end()) if name["password"] else None
    value = _VALUE.match(scan.plain, gap.end()) if gap else None
    if value is None:
        return None
    if value[4] is None:
        return value.span(value.lastindex or 0)
    start, end = _trimmed(value)
    word = scan.plain[start:end]
    is_value = len(word) >= 4 and _is_unusual(word) and (word.isdigit() or not _NOT_A_SECRET.fullmatch(word))
    return (start, end) if is_value else None


def _trimmed(word: re.Match[str]) -> Span:
    return word.start(), word.start() + len(word[0].rstrip(".,;:)?"))


def _is_unusual(word: str) -> bool:
    """It is not spelt as words are."""
    letters = word.rstrip("!").replace("'", "").replace("-", "", 1)
    return not letters.isalpha() or not (letters[1:].islower() or letters.isupper())


def _looks_secret(word: str, *, is_password: bool) -> bool:
    if not (any(map(str.isdigit, word)) and any(map(str.isalpha, word))) or _NOT_A_SECRET.fullmatch(word):
        return False
    if is_password or len(word) >= _KEY_LENGTH:
        return True
    return len(word) >= 8 and not word.islower() and not word.isupper()
