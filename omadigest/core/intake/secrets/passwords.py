"""Passwords, passphrases and keys that a text announces as such.

A password can be any word, so its place gives it away: right after its name, after "is" or a colon, or
before "is the password". What stands there is masked unless it is known to be part of the sentence.
"""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets import spelling
from omadigest.core.intake.secrets.scan import IS, PROSE, Scan, Span, words

_Match = re.Match[str]

_PASSWORD = words(
    """
    [a-z]{0,12}(?:pass? ?(?:w[eo]?rd|wort|phrase)s?|kennwort)|pa?ss?wd?|passcode|p/?wd?|psk|mots? de passe|mdp
    (?<!tests )(?<!test )(?<!checks )(?<!first )(?<!second )(?<!boarding )pass(?= ?[:=])|(?<=[^a-z])p(?=: )
    senhas?|contrasenas?|palavra.passe|(?:recovery|seed|secret|backup|12|24) (?:phrase|words)|security answer
    phrase (?:secrete|de passe)|(?:wi-?fi|network|wlan|wpa2?).(?:key|code|schlussel)|cle wi-?fi
    pre.?shared key|contra(?=:)|(?:wi-?fi|admin|root) pass
    clave(?= (?:del|de la|de acceso|para|wi-?fi)\\b)
    """,
    "パスワード|パスフレーズ|合言葉|密[码碼]|口令|пароль|비밀번호",
)
_KEY = words(
    """
    [a-z]{0,12}(?:token|secret[oa]?|schlussel)|[a-z]{0,12}key(?= ?=)|pat|pass|creds|credentials?|logins?
    (?:api|access|secret|private|auth|app|licen[cs]e|master)?key|log in|sign in|unlock|wi-?fi|wlan|seed
    zugang[a-z]*|jeton|clef?|identifiants?|clave|llave|chave|credencia(?:les|is)
    """,
    "トークン|パス|キー|シークレット|密[钥鑰]|秘钥|金鑰|令牌",
)
_NAME = re.compile(f"(?P<password>{_PASSWORD})|{_KEY}")
# Spares most texts the slower search for whole names.
_STEMS = re.compile(
    r"pas[sw]|kenn|p/?w|pat\b| p: |unlock|ps[ksw]|seed|mdp|senha|contra|phrase|words|answer|token|key|secret"
    r"|schlus|cred|log ?in|sign in|wi-?fi|wlan|zugang|jeton|cl[ea]|identif|llave|chave|[ーパ密秘鑰令合ь밀]"
)
# "Key" has everyday meanings, but "API key" and "JWT_SECRET" have not.
_QUALIFIED = re.compile(
    words("api|access|secret|private|auth|client|licen[cs]e|product|master|encryption|recovery|signing|bot")
    + r"[ -]?\Z|_\Z|(?:ssid|wi-?fi|wlan|vpn).*\Z"
)
# "The password policy is …" gives no password.
_ANOTHER_THING = re.compile(
    "[ -]"
    + words(
        """
        managers?|polic[a-z]+|fields?|rules?|resets?|prompts?|page|form|hash[a-z]*|rotation|expir[a-z]+|limit
        changes?|strength|length|requirements?|guide|screen|dialog|flow|recovery|sharing|auth[a-z]*|refresh
        """
    )
)
_OF_SOMETHING = re.compile(
    r"[\"'* ]*(?:c'|[^ -~].*|will |should |must |"
    + words("for|to|of|on|furs?|vom|von|zum|du|de|del|des|pour|para|da|do|nova|nueva|temp[a-z]+|provis[a-z]+")
    + "[^,]*)?"
)
_CHANGED = re.compile(
    words(
        "(?:re)?set|change[ds]?|updated?|geandert|gesetzt|cambi[a-z]+|mud[a-z]+|alter[a-z]+|tro[cq][a-z]+",
        "改",
    )
)
_LINK = re.compile(
    rf"(?:(?P<states>{IS})|(?P<becomes>{words('to|auf|pa?ra|por|a|en', '改成|改为')})|\n| [-/—] "
    r"|(?<= )(?:nova|nueva|neu|now|ficou|quedo) )"
    r"(?:[ \n:]|(?:now|still|just|[a-z]{3,9}ly|jetzt|ahora|agora|maintenant) ){0,5}"
)
_SENTENCE_END = re.compile(r"[.!?。](?![\w\n]| ?(?:it'?s|it is|(?:the )?new one))|\n[^\n]{0,80}?[^\n:]\n")
_ADJACENT = re.compile(r"[^\w\n\"'`.?!:=(]{0,4}")
_CJK = r"\u2e80-\U0010ffff"
_VALUE = re.compile(
    rf"\"([^\"\n]{{1,200}})\"|'([^'\n]{{1,200}})'|`{{1,3}}([^`\n]{{1,200}})`|([^\s{_CJK}]{{2,}})"
)
_NAMED_AFTER = re.compile(
    r"(?:[\"`]([^\"`\n]{1,100})[\"`]|(?<!\S)(\S{4,100})) (?:is|ist|est|es|e|as|als|comme|como)"
    r"(?: (?:the|my|your|our|das|dein|le|ton|la|tu|a|sua)(?: [\w-]+)?)? \Z"
)
_CLAUSE = re.compile(rf"(?: [^\s.,;({_CJK}]{{1,30}}){{1,24}}")
_CLAUSE_END = re.compile(rf"[.,;)]?(?: ?[\n({_CJK}]| ?\Z)|[.,;] | (?:and|or|btw|lol|und|et|y|geandert)\b")
_IN_FOURS = re.compile(r"[^\n]{0,30}?\s((?:[a-z0-9]{4} ){2,15}[a-z0-9]{4})(?![a-z0-9])")
_WORD = re.compile(rf"[^\s\"'`({_CJK}][^\s\"'`{_CJK}]{{5,}}")
_REFERRED_TO = re.compile(words("in|on|at|of|for|from|commit|sha|build|version|branch|instance") + r" \Z")
# Neither needs a name: nothing else is spelt like Tul1p!garden, or follows an account's name and a slash.
_UNANNOUNCED = re.compile(
    r"(?<!\S)(?=[^\sA-Z]{0,40}[A-Z])(?=[^\sa-z]{0,40}[a-z])(?=[^\s0-9]{0,40}[0-9])"
    r"([A-Za-z0-9]{3,30}+[!#$%&*@][A-Za-z0-9!#$%&*@]{0,30}+)(?=[.,]?(?:\s|\Z))"
)
_AFTER_AN_ACCOUNT = re.compile(
    r"(?:(?:admin|root|guest|@[a-z.-]{3,60}) / |admin:(?=[a-zA-Z]{1,30}\d))([\w!#$%&*-]{5,60})(?![\w/@]|\.\w)"
)
_NUMBERED_NAME = re.compile(r"\w+(?:!+|[#!@]\d+)")
_REACH = 120
_LONGEST = 200


def find_passwords(scan: Scan) -> Iterator[Span]:
    if any(sign in scan.plain for sign in "!#$%&*@"):
        # "iPhone15!", "React@18" and "WebApp#12" are only names.
        found = _UNANNOUNCED.finditer(scan.plain)
        yield from (m.span(1) for m in found if len(m[1]) >= 8 and not _NUMBERED_NAME.fullmatch(m[1]))
    if " / " in scan.plain or "admin:" in scan.plain:
        yield from (m.span(1) for m in _AFTER_AN_ACCOUNT.finditer(scan.plain) if not spelling.is_prose(m[1]))
    names = list(_NAME.finditer(scan.lower)) if _STEMS.search(scan.lower) else []
    if not names:
        return
    # Each name answers for the text up to the next of its kind, so that nothing is read more than twice.
    passwords = [name for name in names if name["password"]]
    for kind in (passwords, [name for name in names if not name["password"]]):
        edges = [0, *(name.start() for name in kind), len(scan.plain)]
        for name, previous, following in zip(kind, edges, edges[2:], strict=False):
            yield from _Mention(scan, name).values(previous, following)
    # An odd word may be anywhere: "log in with admin and Hunter22".
    for word in _WORD.finditer(scan.plain):
        start, end = _trimmed(word)
        is_odd = spelling.looks_secret(scan.plain[start:end], is_password=bool(passwords))
        if is_odd and not scan.before(_REFERRED_TO, start, 9):
            yield start, end


class _Mention:
    """One place where a text names a password or a key."""

    def __init__(self, scan: Scan, name: _Match) -> None:
        self._scan = scan
        self._name = name
        self._is_password = bool(name["password"]) and not _ANOTHER_THING.match(scan.lower, name.end())

    def values(self, start: int, end: int) -> Iterator[Span]:
        lower, name = self._scan.lower, self._name
        if self._is_password and name.start() - start > 8:
            given = _NAMED_AFTER.search(lower, max(start, name.start() - _REACH), name.start())
            if given and (given[1] or spelling.could_be_password(given[2])):
                yield given.span(given.lastindex or 0)
        if end == name.end():
            return
        blocks = _IN_FOURS.match(lower, name.end())
        is_key = blocks and (self._is_password or any(map(str.isdigit, blocks[1])))
        if blocks and is_key and not any(map(spelling.is_prose, blocks[1].split())):
            yield blocks.span(1)
        end = min(end, name.end() + _REACH)
        if stop := _SENTENCE_END.search(lower, name.end(), end):
            end = stop.end()
        for link in (_ADJACENT.match(lower, name.end()), *_LINK.finditer(lower, name.end(), end)):
            if link and (span := self._value_after(link)):
                yield span
                # A key's first value may be only the name of a network or an account.
                if self._is_password:
                    return

    def _value_after(self, link: _Match) -> Span | None:
        value = _VALUE.match(self._scan.plain, link.end(), link.end() + _LONGEST + 2)
        if value is None or "://" in value[0]:
            return None
        is_quoted = value[4] is None
        span = value.span(value.lastindex or 0) if is_quoted else _trimmed(value)
        if link.re is _ADJACENT:
            is_link = _LINK.match(self._scan.lower, link.end()) or not (is_quoted or value[0][0].isalnum())
            return span if not is_link and self._is_adjacent_value(span, is_quoted=is_quoted) else None
        if link["becomes"] and not self._is_changed(link):
            return None
        gap = self._scan.lower[self._name.end() : link.start()]
        is_stated = bool(link["states"] or link["becomes"]) and _OF_SOMETHING.fullmatch(gap) is not None
        is_near = is_stated or " " not in gap.strip()
        if (is_quoted and (self._is_password or is_stated)) or (is_near and link["states"] == "="):
            return span
        if self._is_password and is_stated:
            return self._stated_password(span, link["states"] or ":")
        if self._is_password:
            return span if self._is_loose_password(span, is_near=is_near) else None
        if link[0].startswith(" / "):
            return span if self._is_second_of_a_pair(span, is_listed=":" in gap[:2]) else None
        return span if is_near and link["states"] and self._is_key(span, link["states"]) else None

    def _is_changed(self, link: _Match) -> bool:
        """As in "I set the password to …", but not "I need the password to deploy"."""
        return _CHANGED.search(self._scan.lower, max(0, self._name.start() - 30), link.end() + 50) is not None

    def _stated_password(self, span: Span, link: str) -> Span | None:
        start, end = span
        word = self._scan.plain[start:end]
        if link != ":" and spelling.is_verb(word):
            # An ending proves nothing, as "darling" shows. The sentence must be passive, or go on.
            goes_on = self._scan.lower.startswith(" ", end) and PROSE.match(self._scan.lower, end + 1)
            if goes_on or link in ("was", "be", "are") or word.endswith("ly"):
                return None
        if not spelling.is_unusual(word) and (clause := _CLAUSE.match(self._scan.plain, end)):
            is_phrase = self._name[0].endswith(("phrase", "words"))
            has_prose = PROSE.search(clause[0].lower()) or ":" in clause[0]
            is_sentence = spelling.is_prose(word) if is_phrase else has_prose
            is_long = len(clause[0].split()) > (1 if link == ":" else 2)
            if not is_sentence and (is_long or not spelling.is_prose(word)):
                return start, clause.end()
        return None if spelling.is_prose(word) or (word.isdigit() and len(word) < 3) else span

    def _is_adjacent_value(self, span: Span, *, is_quoted: bool) -> bool:
        if self._is_password:
            return is_quoted or self._is_loose_password(span, is_near=True)
        return self._name[0] == "pass" and spelling.looks_secret(self._word(span), is_password=True)

    def _is_loose_password(self, span: Span, *, is_near: bool) -> bool:
        """With less to go by, a value must be odd, or be the last word."""
        word = self._word(span)
        if word.replace(".", "").isdigit():
            return len(word) >= 4 and is_near
        return spelling.could_be_password(word) and (
            self._is_last(span) or (is_near and spelling.is_unusual(word))
        )

    def _is_second_of_a_pair(self, span: Span, *, is_listed: bool) -> bool:
        """As in "login: sam / heron"."""
        word = self._word(span)
        is_given = spelling.is_unusual(word) or (is_listed and self._is_last(span))
        return is_given and spelling.could_be_password(word)

    def _is_key(self, span: Span, link: str) -> bool:
        word = self._word(span)
        if len(word) < 6 or (spelling.is_ordinary(word) and not word.isdigit()):
            return False
        if spelling.is_unusual(word) or len(word) >= spelling.KEY_LENGTH:
            return True
        name = self._name
        is_clear = name[0].endswith(("token", "pass")) or self._scan.before(_QUALIFIED, name.start())
        return is_clear and (link == ":" or self._is_last(span)) and spelling.could_be_password(word)

    def _word(self, span: Span) -> str:
        return self._scan.plain[span[0] : span[1]]

    def _is_last(self, span: Span) -> bool:
        return _CLAUSE_END.match(self._scan.plain, span[1]) is not None


def _trimmed(word: _Match) -> Span:
    return word.start(), word.start() + len(word[0].rstrip(".,;:)?"))
